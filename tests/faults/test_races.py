import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db.models import F

from lms_site import models as host
from recommender import tasks
from recommender.models import Course, Embedding, Snapshot, State, Status
from recommender.services import schedule, training
from recommender.sources.host.changes import NOTE
from tests.faults.clients import person, service
from tests.faults.school import an_hour_passes, events_of, is_caught_up, page_of
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults

TASKS = [name for name, value in vars(tasks).items() if hasattr(value, "apply_async") and name != "Task"]


def test_the_newest_text_and_all_events_win_among_racing_edits_and_shuffled_tasks(site, redis):
    workers, web = [site.worker(), site.worker()], site.web("--threads=4")
    people = {name: person(web, name) for name in ("ann", "bo", "cy")}
    pages = {f"docker-{number}": page_of(f"docker-{number}") for number in range(8)}
    for worker in workers:
        worker.wait_for(" ready.")

    def act(name):
        for key, page in pages.items():
            assert people[name].post("/edit/", keys="guitar-", title=f"Ukulele by {name} {key}").status == 200
            for step in ("enrol", "complete"):
                assert people[name].post(f"{page}{step}/").status == 302

    an_hour_passes()
    with ThreadPoolExecutor() as pool:
        acts = pool.map(act, people)
        for _ in range(4):
            schedule.request_training()
            redis.send(*random.sample(TASKS * 2, 2 * len(TASKS)))
        list(acts)

    # No beat runs, so no later reconcile can hide what a race lost.
    wait_until(lambda: not Status.objects.filter(key__startswith=NOTE) and is_caught_up(), "the workers")
    assert Embedding.objects.filter(text_hash=F("course__text_hash")).count() == Course.objects.count()
    for name in people:
        assert events_of(name) == {(key, kind) for key in pages for kind in ("enrolled", "completed")}
    served = service(web).get("recommendations/", learner="ann", k=40).json["results"]
    titles = {item["course"]["key"]: item["course"]["title"] for item in served}
    assert titles == dict(host.Course.objects.exclude(key__in=pages).values_list("key", "title"))
    assert not any("raised unexpected" in worker.output for worker in workers)


def test_of_two_trainings_the_one_that_read_later_serves_though_it_ends_first(site):
    def overtake(step):
        if step == "Storing the snapshot":
            host.Course.objects.create(key="chess", title="Chess openings")
            call_command("recommender_sync", verbosity=0)
            site.manage("recommender_train")

    training.train(overtake)
    assert State.current().snapshot.report["courses"] == 41
    assert Snapshot.objects.first() == State.current().snapshot
