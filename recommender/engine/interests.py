"""A learner's separate interests, and a place in the top five for each."""

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.pool import Pool
from recommender.engine.results import Why
from recommender.engine.scene import Scene
from recommender.engine.taste import SLOW

TOP = 5
INTERESTS = 2  # of the history; each wish is one more
SAME_INTEREST = 0.25  # the likeness that joins a course to an interest
WEIGHTY = 0.2  # the share of the history that earns a place
SERVES = 0.3
NEAR_THE_BEST = 0.85  # a goal's place is for its best matches, whichever the history favours
OFFERED = -50  # a standing above this is neither set aside nor buried


def clusters(likeness: Array, weights: Array) -> list[Array]:
    """The heaviest groups of like sources, as masks."""
    alike, left = likeness > SAME_INTEREST, weights.copy()
    found: list[Array] = []
    while len(found) < INTERESTS and (mass := alike @ left * (left > 0)).max(initial=0) >= WEIGHTY:
        found.append(alike[mass.argmax()] & (left > 0))
        left[found[-1]] = 0
    return found


def seat(pool: Pool, standing: Array, fixed: list[int], ranked: list[int]) -> list[int]:
    """Move the best course of each interest that has none in the top five up into it."""
    free = min(TOP - len(fixed), len(ranked))
    needs = _served_by(pool)
    if not needs:
        return ranked
    offered = standing > OFFERED
    offered[fixed] = True
    serving = np.hstack(needs) & offered
    kept: list[int] = []
    for serves in serving:
        if len(kept) >= free or serves[[*fixed, *kept]].any() or not serves.any():
            continue
        listed = (place for place in ranked if serves[place])
        kept.append(next(listed, int(np.where(serves, standing, -np.inf).argmax())))
    head = ranked[: max(free, 0)]
    if not (risen := [place for place in kept if place not in head]):
        return ranked
    yielding = [place for place in head if place not in kept][-len(risen) :]
    head = [place for place in head if place not in yielding] + risen
    return (head + [place for place in ranked if place not in head])[: len(ranked)]


def _served_by(pool: Pool) -> list[Array]:
    """For each batch, interests × candidates. Nothing where no interest can crowd out another."""
    taste = pool.taste
    if not pool.request.weights.topic or not (taste.wishes or len(taste.rows) > 1):
        return []
    groups = clusters(pool.catalog.likeness(taste.rows, taste.rows), taste.mixes[SLOW])
    if len(groups) < 2 and not taste.wishes:
        return []
    return [_serving(batch.scene, groups) for batch in pool.batches]


def _serving(scene: Scene, groups: list[Array]) -> Array:
    closeness = np.array([*scene.wished, *(scene.likeness[group].max(0) for group in groups)])
    wishes = len(scene.wished)
    serving = closeness > SERVES
    if wishes and scene.taste.wishes[0].kind is Why.GOAL:
        serving[0] &= closeness[0] >= closeness[0].max() * NEAR_THE_BEST
    serving[wishes:] &= closeness[wishes:] >= closeness[wishes:].max(0, initial=0)
    return serving
