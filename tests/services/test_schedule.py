import time
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from recommender.models import Snapshot, State, Status
from recommender.records import Source
from recommender.services import schedule, snapshots, training
from recommender.services.courses import save_courses
from recommender.services.embedding import embed_pending
from tests.support.catalog import add_courses, sample_courses

pytestmark = pytest.mark.django_db


def test_training_is_due_at_first_on_request_and_with_age():
    assert not schedule.is_due()
    add_courses()
    schedule.train_if_due()
    schedule.train_if_due()
    assert Snapshot.objects.count() == 1
    schedule.request_training()
    schedule.train_if_due()
    assert Snapshot.objects.count() == 2 and not schedule.is_due()
    Snapshot.objects.update(created=timezone.now() - timedelta(hours=25))
    assert schedule.is_due()


def test_training_is_due_once_vectors_or_many_new_courses_are_there():
    add_courses()
    assert training.train().model == ""
    embed_pending()
    assert schedule.is_due()
    assert training.train().model and not schedule.is_due()
    save_courses([replace(course, title=f"New {course.title}") for course in sample_courses()], Source.FILE)
    assert not schedule.is_due()
    embed_pending()
    assert schedule.is_due()


def test_a_held_snapshot_outlasts_any_training_until_it_is_released():
    add_courses()
    snapshots.hold(first := training.train())
    for _ in range(snapshots.KEPT + 1):
        newest = training.train()
    assert State.current().snapshot == first and Snapshot.objects.count() == snapshots.KEPT + 1
    snapshots.release()
    assert State.current().snapshot == newest


@pytest.mark.django_db(transaction=True)
def test_a_training_whose_step_is_long_is_not_taken_for_dead(monkeypatch):
    due = []

    def long_step(progress):
        Status.objects.filter(key=schedule.RUNNING).update(updated=timezone.now() - 2 * schedule.SILENCE)
        deadline = time.monotonic() + 10
        while schedule.is_due() and time.monotonic() < deadline:
            time.sleep(0.01)
        due.append(schedule.is_due())

    add_courses()
    monkeypatch.setattr(schedule, "PULSE_SECONDS", 0.02)
    monkeypatch.setattr(training, "train", long_step)
    schedule.train_if_due()
    assert due == [False]


def test_a_failed_training_waits_unless_an_admin_asks_and_a_dead_one_does_not():
    add_courses()
    Status.put(schedule.RUNNING, error="MemoryError")
    assert not schedule.is_due()
    schedule.request_training()
    assert schedule.is_due()
    Status.put(schedule.RUNNING, step="Fitting the blend")
    assert not schedule.is_due()
    Status.objects.update(updated=timezone.now() - timedelta(minutes=2))
    assert schedule.is_due()
