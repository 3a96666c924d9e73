from datetime import timedelta

from django.utils import timezone

from recommender.models import Snapshot, Status
from recommender.services import health, snapshots
from tests.support.catalog import add_courses


def test_each_problem_comes_and_goes(db, settings):
    assert health.report().problems == ("no_courses", "untrained")
    add_courses()
    snapshots.hold(Snapshot.objects.create(revision=0))
    assert health.report().problems == ()

    settings.CELERY_BROKER_URL = "memory://"
    health.beat(health.TICK)
    assert health.report().problems == ("embedder_silent",)
    Status.objects.update(updated=timezone.now() - timedelta(minutes=6))
    health.beat(health.EMBEDDER)
    Snapshot.objects.update(damage="Cut short.")
    assert health.report().problems == ("worker_silent", "damaged_snapshot")
