"""When the worker trains."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta

from django.db import Error
from django.utils import timezone

from recommender.conf import config
from recommender.models import Course, Snapshot, Status
from recommender.models.database import atomic, connection, lock
from recommender.models.vectors import has_vectors, waiting_courses
from recommender.services import training
from recommender.services.dispatch import send_on_commit
from recommender.services.embedding import embedding_status, trainable_model
from recommender.services.health import is_silent

REQUESTED, RUNNING = "training:requested", "training:running"
PULSE_SECONDS = 10
SILENCE = timedelta(seconds=90)  # a training with no pulse for this long has died
AFTER_FAILURE = timedelta(minutes=10)
YOUNG_SITE_HOURS = 1  # until there are enough events to learn a blend from
CHANGED_SHARE, FEWEST_CHANGED, MOST_CHANGED = 0.1, 20, 2_000


def request_training() -> None:
    Status.put(REQUESTED)
    send_on_commit("recommender.train")


def is_alive(running: Status | None) -> bool:
    return running is not None and "error" not in running.value and not is_silent(running.updated, SILENCE)


def is_due() -> bool:
    running, requested = Status.read(RUNNING), Status.read(REQUESTED)
    just_failed = running and "error" in running.value and not is_silent(running.updated, AFTER_FAILURE)
    if is_alive(running) or (just_failed and not requested):
        return False
    newest = Snapshot.objects.first()
    if newest is None or newest.damage or requested or running:
        return Course.objects.exists()
    hours = config().TRAIN_EVERY_HOURS
    if newest.report.get("blend") == "default":
        hours = min(hours, YOUNG_SITE_HOURS)
    model = trainable_model()
    return (
        timezone.now() - newest.created > timedelta(hours=hours)
        or (model != newest.model and has_vectors(model) and _is_settled(model))
        or (_has_changed_much(newest) and _is_settled(model))
    )


def _has_changed_much(snapshot: Snapshot) -> bool:
    """Each web process holds the changes apart from the snapshot, and they have no neighbours."""
    much = min(max(int(snapshot.report.get("courses", 0) * CHANGED_SHARE), FEWEST_CHANGED), MOST_CHANGED)
    return Course.objects.filter(revision__gt=snapshot.revision)[much:].exists()


def _is_settled(model: str) -> bool:
    return not waiting_courses(model).exists() or bool(embedding_status().model_error)


def train_if_due() -> None:
    """One worker trains at a time. A failure is kept for the admin, and tried again later."""
    with atomic():
        lock("training")
        if not is_due():
            return
        Status.put(RUNNING)
        Status.clear(REQUESTED)
    try:
        with _pulse():
            training.train(lambda step: Status.put(RUNNING, step=step))
    except Exception as error:
        Status.put(RUNNING, error=f"{type(error).__name__}: {error}")
        raise
    Status.clear(RUNNING)


@contextmanager
def _pulse() -> Iterator[None]:
    """Shows that the training lives, however long a step takes, so that no second one starts beside it."""
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(PULSE_SECONDS):
            with suppress(Error), closing(connection()):
                Status.objects.filter(key=RUNNING).update(updated=timezone.now())

    threading.Thread(target=beat, name="recommender-pulse", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
