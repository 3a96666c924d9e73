"""Moves down what the learner has as good as seen: viewed courses, and near copies."""

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.history import VIEWED, History
from recommender.engine.neighbours import FLAGS, MANY_TOOK_NEXT
from recommender.engine.scene import Scene

JUST_TAKEN = 3
COPY = 0.62  # the likeness from which two courses of one level teach the same
VIEWED_COST = 1.5
COPY_COST = 1.0
DISLIKE = 0.55
DISLIKE_COST = 15.0
# the source's level × the candidate's: whether the candidate starts no higher. An unknown level is no proof.
NO_HIGHER = np.zeros((5, 5), bool)
NO_HIGHER[[1, 1, 2, 3, 3, 4], [1, 4, 1, 1, 2, 1]] = True
TWIN = 0.9  # from here on the levels need not be known


def lower(scene: Scene, history: History, viewed: Array, out: Array) -> Array:
    """Writes each candidate's loss, and returns which are near copies of what was just taken."""
    taste = scene.taste
    out[viewed] = -VIEWED_COST
    if len(taste.disliked):
        likeness = scene.knowledge.catalog.likeness(taste.disliked, scene.rows).max(0)
        out -= np.maximum(likeness - DISLIKE, 0) * DISLIKE_COST
    taken = (history.state.take(taste.items) != VIEWED).nonzero()[0][:JUST_TAKEN]
    likeness = scene.likeness.take(taken, 0)
    copies = likeness > COPY
    if not np.count_nonzero(copies):
        return np.zeros(len(scene.rows), bool)
    levels = scene.source_levels.take(taken)
    higher = (levels[:, None] < scene.levels) & (scene.levels < 4) & (levels[:, None] > 0)
    copies &= NO_HIGHER.take(levels, 0).take(scene.levels, 1) | ((likeness > TWIN) & ~higher)
    # Where learners do go on to a copy it keeps its score, but it still counts among a list's few.
    followed = (scene.ties[taken, :, FLAGS] & MANY_TOOK_NEXT) > 0
    out[(copies & ~followed).any(0) & ~scene.is_sequel] -= COPY_COST
    return copies.any(0) & ~scene.is_sequel
