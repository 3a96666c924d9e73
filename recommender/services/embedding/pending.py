"""Works through what is waiting, in slices: goals first, then courses, newest edits first."""

import time
from collections.abc import Callable
from itertools import batched
from typing import NamedTuple

from recommender.conf import config
from recommender.models import Embedding
from recommender.models.vectors import waiting_courses
from recommender.services import goals
from recommender.services.embedding.availability import model_error, usable_encoder
from recommender.services.embedding.batches import embed_batch
from recommender.services.embedding.switching import caught_up, outgoing_model

BATCH = 16
SLICE_SECONDS = 1.5
SLICE_COURSES = 1_000
PAUSE = 0.1  # while all that is left is in other workers' hands


class Embedded(NamedTuple):
    embedded: int = 0
    failed: int = 0
    waiting: int = 0
    model_error: str = ""  # why the encoder cannot be used; TF-IDF then serves alone


class Slice(NamedTuple):
    stored: list[Embedding]  # by the configured model
    more: bool = False  # another slice may find work
    model_error: str = ""


def embed_pending(progress: Callable[[int, int], object] | None = None) -> Embedded:
    """Returns once nothing waits, or the model fails. `progress(done, total)` is called as it goes."""
    waiting = waiting_courses(config().MODEL)
    total = waiting.count()
    done = embedded = failed = 0
    while True:
        result = embed_slice(SLICE_SECONDS)
        done += len(result.stored)
        embedded += sum(row.vector is not None for row in result.stored)
        failed += sum(bool(row.error) for row in result.stored)
        if progress and result.stored:
            progress(done, max(done, total))
        if not result.more:
            return Embedded(embedded, failed, waiting.count(), result.model_error)


def embed_slice(seconds: float) -> Slice:
    """However short the time, it takes one goal and one batch, so that neither starves the other."""
    model = config().MODEL
    outgoing_busy = _keep_outgoing_model_current(seconds)
    course_ids = _newest_waiting(model, SLICE_COURSES)
    if not course_ids:
        goals.reopen_provisional()
        caught_up(model)
        if not goals.can_match(model):
            return Slice([], outgoing_busy)
    encoder = usable_encoder(model)
    if encoder is None:
        return Slice([], outgoing_busy, model_error(model))
    deadline = time.monotonic() + seconds
    if not outgoing_busy:
        goals.match(model, encoder, deadline, provisional=bool(course_ids))
    stored: list[Embedding] = []
    for batch in batched(course_ids, BATCH, strict=False):
        stored += embed_batch(model, encoder, batch)
        if stored and time.monotonic() >= deadline:
            break
    if course_ids and not stored:
        time.sleep(PAUSE)
    return Slice(stored, more=True)


def _keep_outgoing_model_current(seconds: float) -> bool:
    """Goals and edits do not wait for a change of encoder to end. Returns whether there were any."""
    model = outgoing_model()
    if not model:
        return False
    course_ids = _newest_waiting(model, BATCH)
    encoder = usable_encoder(model) if course_ids or goals.can_match(model) else None
    if encoder is None:
        return False
    goals.match(model, encoder, time.monotonic() + seconds, provisional=bool(course_ids))
    embed_batch(model, encoder, course_ids)
    return True


def _newest_waiting(model: str, count: int) -> list[int]:
    return list(waiting_courses(model).order_by("-revision").values_list("pk", flat=True)[:count])
