"""Taken together: the same learners took both, in any order."""

from recommender.engine.arrays import Array
from recommender.engine.scene import Scene

MIXES = ("history", "lately", "last", "sitting")
DEFAULTS = {f"{channel}_{mix}": 0.0 for channel in ("shared", "cosine", "ease") for mix in MIXES}
DEFAULTS |= {"cosine_history": 0.3, "ease_history": 0.4, "ease_lately": 0.1, "expected": 0.5}


def measure(scene: Scene, out: Array) -> None:
    out[:12].reshape(3, 4, -1)[:] = scene.pulls[:3]
    if not scene.knowledge.ordered:
        out[12] = scene.expected()
