import csv
import json
import re
from datetime import timedelta
from io import StringIO
from random import Random

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.template import RequestContext, Template
from django.utils import timezone

from recommender.management import exporting
from recommender.models import Status
from recommender.records import EventRecord, Kind, Source
from recommender.services import serving
from recommender.services.events import record_events
from recommender.services.recommend import request_for
from recommender.services.viewer import Viewer
from recommender.training.metrics import served
from recommender.training.splits import Question
from tests.support.catalog import add_courses, sample_courses

LEARNERS = [f"learner{number}" for number in range(60)]


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := StringIO()), stderr=StringIO())
    return output.getvalue()


def add_simulated_events():
    random, keys, events = Random(0), [course.key for course in sample_courses()], []
    for learner in LEARNERS:
        start, day = random.randrange(38), random.uniform(3, 300)
        for step in range(3):
            when = timezone.now() - timedelta(days=day - step)
            events.append(EventRecord(learner, keys[start + step], Kind.COMPLETED, when))
    record_events(events, Source.FILE)


def exported(folder, learners, *options):
    (folder / "learners.csv").write_text("\n".join(["learner", *learners]))
    run(
        "recommender_recommend",
        "--learners",
        folder / "learners.csv",
        "--output",
        folder / "out.csv",
        *options,
    )
    with (folder / "out.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_widget_rest_the_export_and_evaluation_agree(db, client, rf, tmp_path):
    add_courses()
    add_simulated_events()
    assert "40 courses and 180 events of 60 learners" in run("recommender_train")
    for name in LEARNERS[:3]:
        rows = exported(tmp_path, [name])
        keys = [row["course"] for row in rows]
        assert [row["rank"] for row in rows] == [str(rank) for rank in range(1, 11)]

        client.force_login(user := User.objects.create_user(name))
        results = client.get("/recommender/api/v1/recommendations/").json()["results"]
        assert [(one["course"]["key"], one["reason"]["text"]) for one in results] == [
            (row["course"], row["reason"]) for row in rows
        ]

        (request := rf.get("/")).user = user
        page = Template("{% load recommender %}{% recommended_for_you k=10 %}").render(
            RequestContext(request)
        )
        assert re.findall(r'data-course="(.*?)"', page) == keys

        edition, learner = serving.current(name)
        catalog = edition.knowledge.catalog
        question = Question(0, request_for(edition, Viewer(name), learner)[0], 0, catalog.rows_of([]))
        assert list(catalog.keys[served(edition.knowledge, edition.steering, question)]) == keys


def test_several_processes_export_what_one_does(transactional_db, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "BATCH", 7)
    add_courses()
    add_simulated_events()
    alone = exported(tmp_path, [*LEARNERS, "stranger"], "--processes=1", "--k=3")
    assert (
        len(alone) == 183 and exported(tmp_path, [*LEARNERS, "stranger"], "--processes=2", "--k=3") == alone
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--k=0"], "between 1 and"), (["--output=no/such/folder.csv"], "cannot be written")],
)
def test_a_bad_export_is_refused(db, tmp_path, options, message):
    with pytest.raises(CommandError, match=message):
        exported(tmp_path, ["ada"], *options)


def test_evaluation_prints_json_and_tells_the_dashboard(db):
    add_courses()
    with pytest.raises(CommandError, match="too few events"):
        run("recommender_evaluate")
    add_simulated_events()
    result = json.loads(run("recommender_evaluate", "--json"))
    assert result == Status.read("evaluation").value and result["split"] == "time"
    assert result["rankers"]["product"]["ndcg"]["value"] > result["rankers"]["popularity"]["ndcg"]["value"]
    assert re.search(r"Without next +0\.\d+ ±0\.\d+", run("recommender_evaluate", "--breakdown"))


@pytest.mark.parametrize("command", ["recommender_train", "recommender_evaluate"])
def test_an_empty_site_is_told_where_to_start(db, command):
    with pytest.raises(CommandError, match="recommender_import"):
        run(command)
