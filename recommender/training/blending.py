"""Fits `engine.blend`. A penalty ties it to the defaults, and weighs less the more examples there are."""

import numpy as np

from recommender.engine import blend
from recommender.engine.arrays import Array, Arrays
from recommender.engine.blend import DEFAULTS, HIDDEN, MEASURES, SPANS
from recommender.training.descent import Adam, softmax_errors
from recommender.training.examples import COLUMNS, Example

BATCH = 64
EPOCHS, EXTRA_STEPS = 6, 100
RATE = 0.01
WEIGHT_PENALTY, NETWORK_PENALTY = 4.0, 12.0
HEAVY = 0.5


def fit_blend(examples: list[Example]) -> Arrays:
    random = np.random.default_rng(0)
    _, learner, asked = np.unique(
        [example.learner for example in examples], return_inverse=True, return_counts=True
    )
    odds = asked[learner] ** -HEAVY
    parameters = _initial(np.any([example.measures.any(1) for example in examples], 0), random)
    steps = EPOCHS * len(examples) // BATCH + EXTRA_STEPS
    adam, evidence = Adam(parameters, RATE, steps), float(odds.sum())
    for batch in random.choice(len(examples), (steps, BATCH), p=odds / odds.sum()):
        measures = np.hstack([examples[at].measures for at in batch])
        gradients = _gradients(parameters, measures, np.array([examples[at].offsets for at in batch]))
        for name, values in parameters.items():
            pull = (
                WEIGHT_PENALTY * (values - DEFAULTS) if name == "blend_weights" else NETWORK_PENALTY * values
            )
            gradients[name] += pull / evidence
        adam.step(gradients)
    return parameters


def _initial(seen: Array, random: np.random.Generator) -> Arrays:
    """A measure that no example has, such as a goal's, keeps its default weight and moves no other."""
    units = HIDDEN[-1].stop
    inputs = random.standard_normal((units, len(seen)), np.float32) * np.float32(0.2) * seen
    own = np.zeros((units, MEASURES), np.float32)
    for span, family in zip(SPANS, HIDDEN, strict=True):
        own[family, span] = inputs[family, span]
    return {
        "blend_weights": DEFAULTS.copy(),
        "blend_own": own,
        "blend_context": inputs[:, MEASURES:].copy(),
        "blend_gates": np.zeros((MEASURES, units), np.float32),
    }


def _gradients(parameters: Arrays, measures: Array, offsets: Array) -> Arrays:
    terms, hidden = blend.terms(parameters, measures)
    assert hidden is not None
    errors = softmax_errors(terms.sum(0).reshape(-1, COLUMNS) + offsets).ravel() / len(offsets)
    to_weights, to_hidden = measures[:MEASURES] * errors, np.empty_like(hidden)
    gradients = {name: np.zeros_like(values) for name, values in parameters.items()}
    for span, units in zip(SPANS, HIDDEN, strict=True):
        gradients["blend_gates"][span, units] = to_weights[span] @ hidden[units].T
        to_hidden[units] = parameters["blend_gates"][span, units].T @ to_weights[span] * (hidden[units] > 0)
        gradients["blend_own"][units, span] = to_hidden[units] @ measures[span].T
    return gradients | {
        "blend_weights": to_weights.sum(1),
        "blend_context": to_hidden @ measures[MEASURES:].T,
    }
