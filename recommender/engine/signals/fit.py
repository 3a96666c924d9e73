"""Fit: in the learner's language, at their level or one up, and not in the middle of a series."""

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.scene import Scene
from recommender.engine.signals.next import SAME_SUBJECT
from recommender.engine.taste import SLOW

DEFAULTS = {
    "other_language": 2.0,
    "unread_language": 2.0,
    "same_level": 0.2,
    "one_up": 0.2,
    "below": 0.6,
    "two_up": 0.6,
    "skips_a_part": 1.5,
    "outgrown": 6.0,
}
SUITS = slice(2, 4)
# measure × the source's level × the candidate's; 0 is unknown and 4 is "all levels"
LEVEL_FIT = np.zeros((4, 5, 5), np.float32)
LEVEL_FIT[0, [1, 2, 3, 4], [1, 2, 3, 4]] = 1
LEVEL_FIT[1, [1, 2], [2, 3]] = 1
LEVEL_FIT[2, [2, 3, 3], [1, 1, 2]] = -1
LEVEL_FIT[3, 1, 3] = -1


def measure(scene: Scene, out: Array) -> None:
    catalog, mix = scene.knowledge.catalog, scene.taste.mixes[SLOW]
    if scene.has_levels:
        out[2:6] = (mix @ LEVEL_FIT.take(scene.source_levels, 1)).take(scene.levels, 1)
        lower = (scene.levels < scene.source_levels[:, None] % 4) & (scene.levels > 0)
        out[7] -= (np.maximum(scene.likeness - np.float32(SAME_SUBJECT), 0) * lower).max(0)
    out[6] -= catalog.continues.take(scene.rows) > scene.is_sequel
    if not catalog.multilingual:
        return
    languages = catalog.language.take(scene.taste.rows)
    if not languages.any():
        # Nothing shows what this learner reads, so the catalog's main language is the best guess.
        languages, mix = catalog.main_language, np.ones(1, np.float32)
    offered = catalog.language.take(scene.rows)
    mix = mix * (languages != 0)
    share = (mix / (mix.sum() + np.float32(1e-30))) @ (languages[:, None] == offered)
    out[0] = (share - 1) * (offered != 0)
    out[1] = out[0] * (share == 0)
