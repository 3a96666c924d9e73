"""Popular: how many learners took it, ever and lately."""

from recommender.engine.arrays import Array
from recommender.engine.scene import Scene

DEFAULTS = {"all_time": 0.1, "two_months": 0.1, "two_weeks": 0.2, "three_days": 0.0}


def measure(scene: Scene, out: Array) -> None:
    out[:] = scene.popularity
