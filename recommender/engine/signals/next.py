"""Taken next: what follows the history, among learners, in a series or in the catalog's own order."""

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.scene import Scene
from recommender.engine.signals.together import MIXES
from recommender.engine.taste import FAST, LAST, SLOW

DEFAULTS = {f"{channel}_{mix}": 0.0 for channel in ("next", "soon", "before", "borrowed") for mix in MIXES}
DEFAULTS |= {"next_last": 0.2, "soon_lately": 0.3, "borrowed_lately": 0.1, "expected": 0.5}
DEFAULTS |= {"sequel_history": 2.0, "sequel_lately": 1.0, "step_up": 1.5}
DEFAULTS |= dict.fromkeys(("listed_next", "listed_after_last", "listed_after_lately", "listed_near"), 0.0)
SEQUEL, STEP_UP, LISTED = slice(17, 19), 19, slice(20, 24)

REACH = 40
OFFSETS = np.arange(-REACH, REACH + 1)  # places after the source, in the order that courses were added
AFTER = np.where((OFFSETS > 0) & (OFFSETS < REACH), 1 / np.maximum(OFFSETS, 1) ** 0.7, 0).astype(np.float32)
NEAR = np.where((OFFSETS != 0) & (abs(OFFSETS) < REACH), np.exp(-abs(OFFSETS) / 8), 0).astype(np.float32)
LATELY = 6
SAME_SUBJECT = 0.3


def measure(scene: Scene, out: Array) -> None:
    taste = scene.taste
    if not len(taste.rows):
        return
    if scene.has_sequels:
        np.sqrt(taste.mixes[: FAST + 1] @ scene.sequels, out=out[SEQUEL])
    if scene.has_levels:
        out[STEP_UP] = np.sqrt(taste.mixes[SLOW]) @ steps_up(scene)
    offsets = scene.rows - (taste.rows[:LATELY, None] - REACH)
    lately = taste.mixes[FAST if scene.knowledge.ordered else SLOW, :LATELY]
    out[23] = lately @ NEAR.take(offsets, mode="clip")
    if scene.knowledge.ordered:
        out[:16].reshape(4, 4, -1)[:] = scene.pulls[3:7]
        out[16] = scene.expected()
        out[20] = offsets[0] == REACH + 1
        out[21:23] = taste.mixes[LAST : FAST - 1 : -1, :LATELY] @ AFTER.take(offsets, mode="clip")


def steps_up(scene: Scene) -> Array:
    """sources × candidates: how surely the candidate is the source's subject, one level up."""
    above = np.array([-1, 2, 3, -1, -1], np.int8).take(scene.source_levels)
    return np.maximum(scene.likeness - np.float32(SAME_SUBJECT), 0) * (above[:, None] == scene.levels)
