"""Questions as the blend sees them: the measures of the answer and of a sample of its rivals."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from recommender.engine import blend, candidates
from recommender.engine.arrays import Array, best_first
from recommender.engine.history import resolve, unpack
from recommender.engine.knowledge import Knowledge
from recommender.engine.scene import Scene
from recommender.engine.taste import taste_of
from recommender.training.splits import Question

CLOSE, LIKELY, OTHERS = 23, 28, 12  # rivals: the best by the default blend, other candidates, and the rest
COLUMNS = 1 + CLOSE + LIKELY + OTHERS


@dataclass(frozen=True)
class Example:
    learner: int
    measures: Array  # measures × COLUMNS; the answer is first
    offsets: Array  # the log of how many courses each column stands for


def examples(knowledge: Knowledge, questions: Iterable[Question]) -> list[Example]:
    random = np.random.default_rng(0)
    active = knowledge.catalog.active
    return [_example(knowledge, question, random) for question in questions if active[question.answer]]


def _example(knowledge: Knowledge, question: Question, random: np.random.Generator) -> Example:
    catalog, request = knowledge.catalog, question.request
    taste = taste_of(knowledge, resolve(unpack(request.learner.events, catalog), catalog.size), request)
    rivals = catalog.active.copy()
    rivals[question.met] = rivals[question.answer] = False
    likely = candidates.likely(knowledge, taste, question.learner)
    likely = likely[rivals[likely]]
    rivals[likely] = False
    rest = rivals.nonzero()[0]
    others = random.choice(rest, min(OTHERS, len(rest)), replace=False)

    measures = blend.measure(
        Scene(knowledge, taste, np.concatenate([[question.answer], others, likely]), request.now)
    )
    first = 1 + len(others)
    ranked = first + best_first(blend.DEFAULTS @ measures[: blend.MEASURES, first:])
    close, further = ranked[:CLOSE], ranked[CLOSE:]
    sampled = random.permutation(further)[:LIKELY]
    columns, offsets = np.zeros(COLUMNS, int), np.full(COLUMNS, -np.inf, np.float32)
    chosen = np.concatenate([np.arange(first), close, sampled])
    columns[: len(chosen)], offsets[: len(chosen)] = chosen, 0
    if len(others):
        offsets[1:first] = np.log(len(rest) / len(others))
    if len(sampled):
        offsets[first + len(close) : len(chosen)] = np.log(len(further) / len(sampled))
    return Example(question.learner, measures[:, columns], offsets)
