"""Each course's heaviest terms, or its tags, as rows of equal width."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Array, Overlaid
from recommender.engine.terms import BUCKETS


@dataclass(frozen=True)
class Bags:
    buckets: Array | Overlaid
    weights: Array | Overlaid

    def products(self, mixes: Array, sources: Array, rows: Array) -> Array:
        """Each of `rows` times each mix of `sources`. `mixes` is mixes × sources; so is the result × rows."""
        return self.products_with(mixes, self.buckets.take(sources, 0), self.weights.take(sources, 0), rows)

    def products_with(self, mixes: Array, buckets: Array, weights: Array, rows: Array) -> Array:
        # Number the sources' buckets from 1, so that the table below is small and row 0 is "no match".
        numbers = np.zeros(BUCKETS, np.uint16)
        numbers[buckets.ravel()] = np.arange(1, buckets.size + 1, dtype=np.uint16)
        table = np.zeros((buckets.size + 1, len(buckets)), np.float32)
        table[numbers.take(buckets), np.arange(len(buckets))[:, None]] = weights
        matches = (table @ mixes.T).take(numbers.take(self.buckets.take(rows, 0)), 0)
        return (self.weights.take(rows, 0)[:, None] @ matches)[:, 0].T
