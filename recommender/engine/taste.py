"""What a learner's history and wishes say of them, ready for the signals."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import DAY, NO_ROWS, Array, best_first, top
from recommender.engine.catalog import Catalog
from recommender.engine.goals import subject_of
from recommender.engine.history import DISMISSED, History
from recommender.engine.indexing import weigh_terms
from recommender.engine.knowledge import Knowledge
from recommender.engine.request import Learner, Request
from recommender.engine.results import Why
from recommender.engine.terms import bucket, terms

SOURCES = 32  # the courses of a history that the signals read
UNORDERED_SOURCES = 64
WISH_COURSES = 50
SLOW, FAST, LAST, SITTING = range(4)
STEP_DECAYS = (np.array([0.95, 0.6, 0.0, 1.0])[:, None] ** np.arange(UNORDERED_SOURCES)).astype(np.float32)
SITTING_SECONDS = 3 * 3600


class Wish(NamedTuple):
    """A picked topic or a goal."""

    kind: Why
    name: str
    rows: Array  # the courses that stand for it, best first


@dataclass(slots=True)
class Taste:
    rows: Array  # the sources, latest first
    items: Array  # their places in the History
    mixes: Array  # SLOW, FAST, LAST and SITTING × sources; each adds up to 1, or to 0 if it is unknowable
    ages: Array  # seconds before the latest source; all 0 with no times
    length: int  # of the whole history
    last_strength: float
    disliked: Array
    wishes: list[Wish]
    chances: Array | None  # by the sequence model

    @property
    def personal(self) -> bool:
        return bool(self.length or self.wishes)


def taste_of(knowledge: Knowledge, history: History, request: Request) -> Taste:
    catalog, learner = knowledge.catalog, request.learner
    counted = history.strength > 0 if learner.personalised else np.zeros(len(history.rows), bool)
    if learner.left_out:
        counted &= ~np.isin(history.rows, catalog.rows_of(learner.left_out))
    items = counted.nonzero()[0][::-1]
    length = len(items)
    chances = knowledge.sequence.chances(history.rows.take(items)) if knowledge.sequence else None

    ages = _ages(history.last_time.take(items))
    weights = history.strength.take(items) * np.exp2(
        ages * np.float32(-1 / DAY / request.weights.half_life_days)
    )
    # A long run of views must not push out all that was completed.
    if length > (limit := SOURCES if knowledge.ordered else UNORDERED_SOURCES):
        urgency = weights / np.sqrt(np.arange(1, length + 1, dtype=np.float32))
        urgency[:8] = np.inf
        kept = np.sort(top(urgency, limit))
        items, ages, weights = items.take(kept), ages.take(kept), weights.take(kept)
    mixes = STEP_DECAYS[:, : len(items)] * weights
    if not knowledge.ordered:
        mixes[SLOW], mixes[FAST:] = weights, 0
    elif len(items):
        mixes[SITTING] *= np.exp(ages * np.float32(-1 / SITTING_SECONDS))
    mixes /= mixes.sum(1, keepdims=True) + np.float32(1e-30)

    disliked = history.rows[history.state == DISMISSED][-SOURCES:] if learner.personalised else NO_ROWS
    wishes = _wishes(catalog, learner) if learner.personalised else []
    last_strength = history.strength[items[0]] if length else 0.0
    return Taste(
        history.rows.take(items), items, mixes, ages, length, last_strength, disliked, wishes, chances
    )


def taste_for_course(row: int) -> Taste:
    """As if this one course were the whole history."""
    mixes, ages = np.ones((4, 1), np.float32), np.zeros(1, np.float32)
    return Taste(np.array([row]), NO_ROWS, mixes, ages, 1, 1.0, NO_ROWS, [], None)


def _ages(times: Array) -> Array:
    """Times come latest first. Undated events count as old as the oldest dated one."""
    dated = np.count_nonzero(times > -np.inf)
    if not dated:
        return np.zeros(len(times), np.float32)
    return (times[0] - np.maximum(times, times[dated - 1])).astype(np.float32)


def _wishes(catalog: Catalog, learner: Learner) -> list[Wish]:
    wishes = [Wish(Why.PICKED, name, catalog.rows_of(keys)) for name, keys in learner.topics.items()]
    if learner.goal:
        rows = catalog.rows_of(learner.goal_courses or ())
        wishes.insert(0, Wish(Why.GOAL, learner.goal, rows if len(rows) else _matches(catalog, learner.goal)))
    return [wish for wish in wishes if len(wish.rows)]


def _matches(catalog: Catalog, text: str) -> Array:
    """TF-IDF answers a goal until the worker has embedded it."""
    counts = Counter(map(bucket, terms(subject_of(text))))
    if not counts:
        return NO_ROWS
    buckets = np.array(list(counts))
    kept, weights = weigh_terms(buckets, np.array(list(counts.values())), catalog.shared["idf"])
    rows = catalog.active.nonzero()[0]
    scores = catalog.terms.products_with(
        np.ones((1, 1), np.float32), buckets[None, kept], weights[None], rows
    )[0]
    best = best_first(scores)[:WISH_COURSES]
    return rows[best[scores[best] > scores.max(initial=0) / 3]]
