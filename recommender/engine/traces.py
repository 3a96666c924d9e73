"""Follows listed courses' scores back to the history, for all of a list's courses at once."""

from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.blend import MEASURES, SPANS
from recommender.engine.neighbours import FLAGS
from recommender.engine.pool import Batch
from recommender.engine.signals import fit, next, topic

TOPIC, _, NEXT, _, _, FIT = (range(MEASURES)[span] for span in SPANS)
PARTS: tuple[range | int, ...] = (
    TOPIC[topic.WISHED],
    NEXT[: next.SEQUEL.start],
    NEXT[next.SEQUEL],
    NEXT[next.STEP_UP],
    NEXT[next.LISTED],
    FIT[fit.SUITS],
)
SUMS = np.zeros((len(PARTS), MEASURES), np.float32)
for sums, measures in zip(SUMS, PARTS, strict=True):
    sums[measures] = 1


class Trace(NamedTuple):
    batch: Batch
    column: int
    row: int
    viewed: bool
    shares: list[float]
    # What these measures added to the score:
    wished: float
    followed: float
    sequel: float
    step_up: float
    listed: float
    suits: float
    # The source that did most in each way, or -1:
    alike: int
    together: int
    before: int
    # By source:
    likeness: list[float]
    flags: list[int]


def traces(batch: Batch, columns: list[int], blame: Array) -> dict[int, Trace]:
    """By column. `blame` weighs the sources, and is 0 for those that may not be named."""
    scene, at = batch.scene, np.array(columns, np.intp)
    ties, likeness = scene.ties[:, at].T, scene.likeness.take(at, 1).T
    # A first place, for "no source", wins where no other is above 0.
    strengths = np.full((3, len(at), len(blame) + 1), 1e-30, np.float32)
    strengths[0, :, 1:] = likeness * blame
    strengths[1, :, 1:] = ties[:3].max(0) * blame
    strengths[2, :, 1:] = ties[3:5].max(0) * blame
    facts = (
        scene.rows.take(at).tolist(),
        batch.viewed.take(at).tolist(),
        batch.shares.take(at, 1).T.tolist(),
        *(SUMS @ batch.terms.take(at, 1)).tolist(),
        *(strengths.argmax(2) - 1).tolist(),
        likeness.tolist(),
        ties[FLAGS].tolist(),
    )
    return {found[0]: Trace(batch, *found) for found in zip(columns, *facts, strict=True)}
