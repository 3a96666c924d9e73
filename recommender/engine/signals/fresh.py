"""Fresh: published lately, or too new for learners to have found it."""

import numpy as np

from recommender.engine.arrays import DAY, Array
from recommender.engine.scene import Scene

DEFAULTS = {"no_events": 0.0, "few_events": 0.0, "found_lately": 0.0, "published_lately": 1.2}
HALF_LIFE_DAYS = 30


def measure(scene: Scene, out: Array) -> None:
    out[:3] = scene.obscurity
    days = np.float32(scene.now // DAY) - scene.knowledge.catalog.published.take(scene.rows)
    np.fmax(np.exp2(np.abs(days) / -HALF_LIFE_DAYS), 0, out=out[3])  # fmax turns "no date" into 0
