"""How the recommender is doing, for monitoring, the dashboard and `recommender_doctor`."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.utils import timezone

from recommender.models import Course, Snapshot, State, Status
from recommender.services.dispatch import host_app
from recommender.services.embedding.status import EmbeddingStatus, embedding_status

TICK = "tick"  # the periodic task ran
EMBEDDER = "embedder"  # a worker on the embedding queue ran
SILENCE = timedelta(minutes=5)  # the periodic task wakes every worker each minute


class Problem(StrEnum):
    NO_COURSES = "no_courses"
    WORKER_SILENT = "worker_silent"
    EMBEDDER_SILENT = "embedder_silent"
    MODEL_UNUSABLE = "model_unusable"
    UNTRAINED = "untrained"
    DAMAGED_SNAPSHOT = "damaged_snapshot"


@dataclass(frozen=True)
class Health:
    problems: tuple[Problem, ...]
    courses: int  # active ones
    embedding: EmbeddingStatus
    snapshot: Snapshot | None  # the chosen one; if it has `damage`, an older one serves
    held: bool
    has_broker: bool  # without one, cron does the work and no worker is expected
    worker_seen: datetime | None
    embedder_seen: datetime | None


def report() -> Health:
    state, embedding, has_broker = State.current(), embedding_status(), host_app() is not None
    courses = Course.objects.filter(active=True).count()
    worker_seen, embedder_seen = last_seen(TICK), last_seen(EMBEDDER)
    happening = {
        Problem.NO_COURSES: not courses,
        Problem.WORKER_SILENT: has_broker and is_silent(worker_seen),
        Problem.EMBEDDER_SILENT: has_broker and is_silent(embedder_seen),
        Problem.MODEL_UNUSABLE: embedding.model_error,
        Problem.UNTRAINED: not state.snapshot,
        Problem.DAMAGED_SNAPSHOT: state.snapshot and state.snapshot.damage,
    }
    problems = tuple(problem for problem, happens in happening.items() if happens)
    return Health(
        problems, courses, embedding, state.snapshot, state.held, has_broker, worker_seen, embedder_seen
    )


def beat(name: str) -> None:
    Status.put(f"seen:{name}")


def last_seen(name: str) -> datetime | None:
    status = Status.read(f"seen:{name}")
    return status.updated if status else None


def is_silent(seen: datetime | None, allowed: timedelta = SILENCE) -> bool:
    return seen is None or timezone.now() - seen > allowed
