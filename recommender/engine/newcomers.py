"""A place in the top ten for a new course that suits the learner. No one's events can speak for it yet."""

import numpy as np

from recommender.engine.arrays import DAY, Array
from recommender.engine.interests import OFFERED, TOP
from recommender.engine.pool import Pool
from recommender.engine.results import MIN_LEARNERS, SHARES

DAYS = 30
TOPIC = SHARES.index("topic")


def seat(pool: Pool, rows: Array, standing: Array, ranked: list[int]) -> list[int]:
    """It takes the last place, if its topic is nearer than that of half of the list."""
    request = pool.request
    if len(ranked) <= TOP or not (request.weights.exploration and request.weights.fresh):
        return ranked
    new = pool.catalog.published.take(rows) > request.now / DAY - DAYS
    if not np.count_nonzero(new):
        return ranked
    new &= (pool.knowledge.learners.take(rows, mode="clip") < MIN_LEARNERS) & (standing > OFFERED)
    topic = np.concatenate([batch.shares[TOPIC] for batch in pool.batches])
    best = int(np.where(new, topic, -np.inf).argmax())
    suits = new[best] and topic[best] > max(np.sort(topic[ranked])[len(ranked) // 2], 0)
    return [*ranked[:-1], best] if suits and best not in ranked else ranked
