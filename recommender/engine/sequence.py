"""A small network that reads a history and gives each much-taken course its chance of being next."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Array, Arrays

WINDOW = 30  # it reads this many of the latest courses
PARAMETERS = ("inputs", "expand", "shrink", "direct", "outputs", "biases")


def mixes(lengths: Array, ordered: bool) -> Array:
    """Three ways to add up each history, latest course first: histories × 3 × WINDOW."""
    steps = np.arange(WINDOW)
    decays = np.array([0.95, 0.6, 0.0] if ordered else [1.0, 1.0, 1.0])[:, None] ** steps
    weights = decays * (steps < lengths[:, None, None])
    norms = np.sqrt((weights**2).sum(2, keepdims=True))
    if not ordered:  # with no order to read, they differ in how they take a history's length
        norms = norms ** np.array([0.5, 1, 2])[:, None]
    return (weights / np.maximum(norms, 1)).astype(np.float32)


def think(parameters: Arrays, mixed: Array) -> tuple[Array, Array]:
    """The hidden layer, and the vector to compare with `outputs`."""
    hidden = np.maximum(mixed @ parameters["expand"], 0)
    return hidden, mixed @ parameters["direct"] + hidden @ parameters["shrink"]


@dataclass(frozen=True)
class SequenceModel:
    parameters: Arrays
    head: Array  # the rows that it knows
    numbers: Array  # by row: the place in `head`, or len(head)
    mixes: Array

    @classmethod
    def of(cls, arrays: Arrays, courses: int) -> SequenceModel | None:
        if (head := arrays.get("sequence_head")) is None:
            return None
        numbers = np.full(courses, len(head), np.int32)
        numbers[head] = np.arange(len(head))
        parameters = {name: arrays[f"sequence_{name}"] for name in PARAMETERS}
        return cls(parameters, head, numbers, mixes(np.arange(WINDOW + 1), bool(arrays["ordered"])))

    def chances(self, latest_first: Array) -> Array | None:
        """By place in `head`, with a last 0 for all other courses. None if it knows none of the history."""
        numbers = self.numbers.take(latest_first)
        known = numbers[numbers < len(self.head)]
        read = known[:WINDOW]
        if not len(read):
            return None
        mixed = self.mixes[len(read), :, : len(read)] @ self.parameters["inputs"].take(read, 0)
        logits = self.parameters["outputs"] @ think(self.parameters, mixed.ravel())[1]
        logits += self.parameters["biases"]
        chances = np.zeros(len(self.head) + 1, np.float32)
        np.exp(logits - logits.max(), out=chances[:-1])
        chances[known] = 0
        chances /= chances.sum() + 1e-20
        return chances
