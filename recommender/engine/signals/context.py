"""The circumstances by which the blend trusts each signal more or less. They add no score of their own."""

import math

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.scene import Scene
from recommender.engine.taste import FAST, SITTING, SLOW

SIZE = 12


def measure(scene: Scene, out: Array) -> None:
    taste, knowledge = scene.taste, scene.knowledge
    learner = [1.0, math.log1p(taste.length) / 2, *[0.0] * 7]
    if taste.length:
        popularity = knowledge.popularity.take(taste.rows, 0, mode="clip")[:, 0]
        learner[2] = taste.mixes[SLOW] @ popularity / 2
        if knowledge.ordered:
            learner[3] = popularity[0] / 2
            learner[4] = taste.last_strength
    if len(taste.rows) > 1:
        vectors = knowledge.catalog.vectors.take(taste.rows[:8], 0)
        learner[5] = 2 * sum((vectors[1:] @ vectors[0]).tolist()) / (len(vectors) - 1)
        if knowledge.ordered:
            steps = taste.rows[:-1] - taste.rows[1:]
            learner[6] = 2 * taste.mixes[FAST, :-1] @ ((steps > 0) & (steps < 4))
            learner[7] = math.log1p(taste.ages[1] / 60) / 6
            learner[8] = 1 - taste.mixes[SITTING, 0]
    out[:9] = np.array(learner, np.float32)[:, None]
    np.multiply(scene.popularity[::2], 0.5, out=out[9:11])
    out[11] = scene.obscurity[0]
