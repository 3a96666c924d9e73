"""Small NumPy helpers that the whole engine uses."""

import hashlib

import numpy as np

Array = np.ndarray
Arrays = dict[str, Array]

DAY = 86_400.0
NO_ROWS = np.zeros(0, np.intp)


def key_hash(text: str) -> int:
    """How a profile names a course. `models.event_log` computes the same in SQL."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], signed=True)


def top(scores: Array, count: int) -> Array:
    """The positions of the highest scores, in no order."""
    return scores.argpartition(-count)[-count:] if len(scores) > count else np.arange(len(scores))


def best_first(scores: Array) -> Array:
    return (-scores).argsort(kind="stable")


def delegates(values: Array, limit: int) -> Array:
    """For each of `values` (all below `limit`), one position shared by all its equals. It needs no sort."""
    position = np.empty(limit, np.int32)
    position[values] = np.arange(len(values), dtype=np.int32)
    return position.take(values)


def distinct(values: Array, limit: int) -> Array:
    return values[delegates(values, limit) == np.arange(len(values))]


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


class Overlaid:
    """Rows of an array that processes share, with a few replaced or added in this one."""

    def __init__(self, shared: Array, rows: Array, values: Array) -> None:
        self.shared, self.values = shared, values
        self.slots = np.full(max(len(shared), rows.max(initial=-1) + 1), -1, np.int32)
        self.slots[rows] = np.arange(len(rows))

    def take(self, rows: Array, axis: int) -> Array:
        taken = self.shared.take(rows, axis, mode="clip")
        slots = self.slots.take(rows)
        replaced = (slots >= 0).nonzero()[0]
        taken[replaced] = self.values[slots[replaced]]
        return taken
