"""kill -9 at 50 random moments. Each run has other ones, and prints them."""

from datetime import timedelta
from tempfile import mkdtemp

import psycopg
import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings
from django.utils import timezone

from lms_site import models as host
from recommender.models import Course, Event, Snapshot, State, Status, snapshot_store
from recommender.services import schedule
from tests.faults.deployment import WORKER
from tests.faults.school import (
    LEARNERS,
    START,
    an_hour_passes,
    end_state,
    enrol_unnoticed,
    is_caught_up,
    start_again,
)
from tests.faults.victims import Victims
from tests.support.processes import database_url
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults


@pytest.fixture
def victims(site):
    return Victims(site)


def change_the_host(turn):
    host.Course.objects.filter(key__endswith=turn % 8).update(description=f"Rewritten for term {turn}.")
    host.Course.objects.filter(key=f"guitar-{turn % 8}").update(title=f"Guitar in term {turn}")
    enrol_unnoticed(LEARNERS[turn % 10], f"finance-{6 + turn // 10}")


def assert_snapshots_are_whole(folder):
    """Read as by a new machine, which has only the database's copy."""
    with override_settings(RECOMMENDER=settings.RECOMMENDER | {"CACHE_DIR": mkdtemp(dir=folder)}):
        assert State.current().snapshot
        assert all(snapshot_store.load(snapshot) for snapshot in Snapshot.objects.all()[:2])


def test_a_killed_import_stores_all_or_nothing(victims, tmp_path):
    files = {"courses": tmp_path / "courses.csv", "events": tmp_path / "events.csv"}
    files["courses"].write_text("key,title\n" + "".join(f"c{n},Chess {n}\n" for n in range(600)))
    rows = (f"reader-{n % 70},c{n % 600},viewed,{START + timedelta(hours=n)}\n" for n in range(3_000))
    files["events"].write_text("learner,course,kind,time\n" + "".join(rows))
    moments = {}
    for contents, file in files.items():
        victims.run("recommender_import", contents, file)
        moments[contents] = victims.moments(8)
    undisturbed = end_state()

    start_again()
    for (contents, file), table, size in zip(files.items(), (Course, Event), (600, 3_000), strict=True):
        for moment in moments[contents]:
            victims.kill_at(moment, "recommender_import", contents, file)
            assert table.objects.filter(source="file").count() in (0, size)
        victims.run("recommender_import", contents, file)
    assert end_state() == undisturbed


def test_a_killed_training_leaves_no_half_snapshot(victims, tmp_path):
    def change(turn):
        change_the_host(turn)
        call_command("recommender_sync", verbosity=0)

    for turn in range(17):
        change(turn)
        if turn in (15, 16):  # the last run has one turn's work, as the killed ones have
            victims.run("recommender_train")
    undisturbed, moments = end_state(), victims.moments(17)

    start_again()
    for turn, moment in enumerate(moments):
        change(turn)
        victims.kill_at(moment, "recommender_train")
        assert_snapshots_are_whole(tmp_path)
    victims.run("recommender_train")
    assert end_state() == undisturbed


def test_a_killed_worker_loses_nothing(site, victims, redis, tmp_path):
    site.start("-m", "celery", "-A", "lms_site", "beat")

    def work_to_the_end():
        an_hour_passes()
        victims.start(*WORKER)
        wait_until(is_caught_up, "the worker to catch up")
        revision = State.current().revision
        schedule.request_training()
        wait_until(lambda: State.current().snapshot.revision > revision, "a training")
        victims.kill()

    for turn in range(17):
        change_the_host(turn)
    work_to_the_end()
    undisturbed, moments = end_state(), victims.moments(17)

    start_again()
    for turn, moment in enumerate(moments):
        change_the_host(turn)
        an_hour_passes()
        schedule.request_training()
        redis.send("tick")
        victims.kill_at(moment, *WORKER)
        assert_snapshots_are_whole(tmp_path)
    work_to_the_end()
    assert end_state() == undisturbed


def test_a_training_that_was_asked_for_and_killed_is_done_again(site, redis):
    snapshot = State.current().snapshot_id
    schedule.request_training()
    with psycopg.connect(database_url()) as obstacle:
        obstacle.execute("LOCK recommender_snapshotpart IN SHARE MODE")
        worker = site.worker()
        redis.send("train")
        wait_until(lambda: Status.read(schedule.RUNNING), "the training to start")
        worker.kill()
    Status.objects.update(updated=timezone.now() - schedule.SILENCE)
    site.worker("--beat")
    wait_until(lambda: State.current().snapshot_id != snapshot, "another training", 60)
