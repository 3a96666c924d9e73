"""A score is a sum over the families, so each family's share is exact.

A family's share is its own measures times their weights. Training gives each family a small network that
moves those weights from their defaults, by the family's own measures and the context.
"""

from itertools import accumulate, pairwise

import numpy as np

from recommender.engine.arrays import Array, Arrays
from recommender.engine.scene import Scene
from recommender.engine.signals import SIGNALS, context
from recommender.engine.weights import FAMILIES

DEFAULTS = np.array([weight for signal in SIGNALS for weight in signal.DEFAULTS.values()], np.float32)
SPANS = [slice(*ends) for ends in pairwise([0, *accumulate(len(signal.DEFAULTS) for signal in SIGNALS)])]
HIDDEN = [slice(*ends) for ends in pairwise([0, *accumulate((24, 16, 32, 12, 8, 4))])]
MEASURES = len(DEFAULTS)
MEMBERSHIP = np.zeros((len(FAMILIES), MEASURES), np.float32)
for family, span in enumerate(SPANS):
    MEMBERSHIP[family, span] = 1


def measure(scene: Scene) -> Array:
    """Every signal's measures and then the context, × candidates."""
    measures = np.zeros((MEASURES + context.SIZE, len(scene.rows)), np.float32)
    for signal, span in zip(SIGNALS, SPANS, strict=True):
        signal.measure(scene, measures[span])
    context.measure(scene, measures[MEASURES:])
    return measures


def terms(parameters: Arrays, measures: Array) -> tuple[Array, Array | None]:
    """What each measure adds to each candidate's score, and the networks' hidden layers."""
    if "blend_gates" not in parameters:
        return DEFAULTS[:, None] * measures[:MEASURES], None
    own, gates = parameters["blend_own"], parameters["blend_gates"]
    hidden = parameters["blend_context"] @ measures[MEASURES:]
    for span, units in zip(SPANS, HIDDEN, strict=True):
        hidden[units] += own[units, span] @ measures[span]
    np.maximum(hidden, 0, out=hidden)
    weights = np.empty((MEASURES, measures.shape[1]), np.float32)
    for span, units in zip(SPANS, HIDDEN, strict=True):
        np.matmul(gates[span, units], hidden[units], out=weights[span])
    weights += parameters["blend_weights"][:, None]
    weights *= measures[:MEASURES]
    return weights, hidden
