import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from lms_site.models import Course
from recommender.models import Embedding
from recommender.services import health, serving
from recommender.services.recommend import recommend
from recommender.services.viewer import Viewer
from recommender.sources.host import changes


def embedded():
    return list(Embedding.objects.values_list("course__key", flat=True))


def test_one_run_finds_a_course_that_no_signal_told_of_and_embeds_it(transactional_db):
    Course.objects.bulk_create([Course(key="docker", title="Docker Basics")])
    call_command("recommender_tick")
    assert embedded() == ["docker"]


def test_a_failing_task_is_named_and_stops_no_other(transactional_db, monkeypatch):
    Course.objects.bulk_create([Course(key="docker", title="Docker Basics")])
    monkeypatch.setattr(changes, "apply_noted", lambda tally: 1 / 0)
    with pytest.raises(CommandError, match=r"again: recommender\.follow_host\.$"):
        call_command("recommender_tick")
    assert embedded() == ["docker"]


@pytest.mark.django_db
@pytest.mark.parametrize("command", ["recommender_tick", "recommender_sync"])
def test_missing_tables_point_to_the_doctor(command):
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE recommender_status")
    with pytest.raises(CommandError, match=r"does not exist\nRun: manage.py recommender_doctor"):
        call_command(command)


def test_a_site_that_wants_no_encoder_is_healthy_and_quiet(transactional_db, settings, caplog):
    settings.RECOMMENDER = settings.RECOMMENDER | {"MODEL": ""}
    Course.objects.bulk_create([Course(key="docker", title="Docker Basics")])
    for _ in range(2):
        call_command("recommender_tick")
    serving.reload()
    assert health.report().problems == recommend(Viewer(None)).fallbacks == ()
    assert not embedded() and not caplog.records
