"""Scores of lists against answers. Errors are by learner, as one learner's questions are not independent."""

import math
from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.knowledge import Knowledge
from recommender.engine.rank import rank
from recommender.engine.steering import Steering
from recommender.training.splits import Question

K = 10


class Estimate(TypedDict):
    value: float | None
    error: float | None  # one standard error


def served(knowledge: Knowledge, steering: Steering, question: Question) -> list[int]:
    """The list as served. An answer is a first contact, so courses that were already viewed are skipped."""
    met, rows = set(question.met.tolist()), knowledge.catalog.row_by_key
    for k in (K, 3 * K):
        listed = [rows[item.course.key] for item in rank(knowledge, steering, question.request, k).items]
        if met.isdisjoint(listed):
            break
    return [row for row in listed if row not in met][:K]


def gain(listed: Sequence[int], answer: int) -> float:
    """nDCG, with one right answer."""
    return 1 / math.log2(listed.index(answer) + 2) if answer in listed else 0.0


def estimate(values: Array, learners: Array) -> Estimate:
    """The mean over learners of each one's mean."""
    _, learner, counts = np.unique(learners, return_inverse=True, return_counts=True)
    means = np.bincount(learner, values) / counts
    return {
        "value": float(means.mean()) if len(means) else None,
        "error": float(means.std(ddof=1) / math.sqrt(len(means))) if len(means) > 1 else None,
    }
