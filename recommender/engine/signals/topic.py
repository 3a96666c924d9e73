"""Topic: a course's text is like the history's, or like what the learner asked for."""

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.scene import Scene
from recommender.engine.taste import FAST, SITTING, SLOW

DEFAULTS = {
    "like_history": 1.5,
    "like_lately": 1.0,
    "like_last": 0.5,
    "like_sitting": 0.0,
    "close_to_history": 0.5,
    "close_lately": 0.0,
    "like_one_interest": 1.5,
    "terms_history": 1.0,
    "terms_lately": 0.5,
    "terms_last": 0.0,
    "tags_history": 0.7,
    "tags_lately": 0.3,
    "tags_last": 0.0,
    "wished": 6.0,
}
WISHED = 13


def measure(scene: Scene, out: Array) -> None:
    taste, catalog, likeness = scene.taste, scene.knowledge.catalog, scene.likeness
    if taste.wishes:
        out[WISHED] = scene.wished.max(0)
    if not len(taste.rows):
        return
    mixes = taste.mixes[:SITTING]
    np.matmul(taste.mixes, likeness, out=out[0:4])
    # A mean would blur several interests into none; a cube counts only the sources that are close.
    close = np.maximum(likeness, 0)
    np.sqrt(taste.mixes[: FAST + 1] @ (close * close * close), out=out[4:6])
    close *= np.sqrt(np.sqrt(taste.mixes[SLOW] / taste.mixes[SLOW].max()))[:, None]
    close.max(0, out=out[6])
    np.sqrt(catalog.terms.products(mixes, taste.rows, scene.rows), out=out[7:10])
    out[10:13] = scene.tag_overlap
