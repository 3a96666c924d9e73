"""For each course, the courses that learners or texts tie to it, and how strongly in each way."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Array, Arrays

# A tie is eight bytes, so that one copy moves it: a byte for each channel, and one of flags.
CHANNELS = ("shared", "cosine", "ease", "next", "soon", "before", "borrowed")
FLAGS = len(CHANNELS)
MANY_TOOK_BOTH, MANY_TOOK_NEXT = 1, 2


def to_bytes(strengths: Array) -> Array:
    """Strengths from 0 to 1, as square roots, which keeps the small ones apart."""
    return np.rint(np.sqrt(strengths.clip(0, 1)) * 255).astype(np.uint8)


@dataclass(frozen=True)
class Neighbours:
    rows: Array  # courses × width, strongest first; a spare place names the course itself and holds zeros
    ties: Array
    priors: Array  # one byte that sums a tie up, for choosing candidates

    @classmethod
    def of(cls, arrays: Arrays) -> Neighbours:
        if "neighbour_rows" not in arrays:
            return cls(np.zeros((1, 1), np.int32), np.zeros((1, 1), np.uint64), np.zeros((1, 1), np.uint8))
        return cls(arrays["neighbour_rows"], arrays["neighbour_ties"], arrays["neighbour_priors"])

    def known(self, rows: Array) -> Array:
        return rows < len(self.rows) - 1

    def pull(self, mix: Array, sources: Array) -> tuple[Array, Array]:
        """Rows, with repeats, and how much each is drawn to this mix of sources."""
        priors = self.priors.take(sources, 0, mode="clip").astype(np.float32)
        priors *= priors
        priors *= (mix / 255**2)[:, None]
        return self.rows.take(sources, 0, mode="clip").ravel(), priors.ravel()

    def between(self, sources: Array, rows: Array, courses: int) -> Array:
        """sources × rows × 8 bytes."""
        column = np.full(courses, len(rows), np.int32)  # one more column takes the ties to other courses
        column[rows] = np.arange(len(rows), dtype=np.int32)
        places = column.take(self.rows.take(sources, 0, mode="clip"))
        places += np.arange(0, len(sources) * (len(rows) + 1), len(rows) + 1, dtype=np.int32)[:, None]
        ties = np.zeros(len(sources) * (len(rows) + 1), np.uint64)
        ties[places.ravel()] = self.ties.take(sources, 0, mode="clip").ravel()
        return ties.view(np.uint8).reshape(len(sources), len(rows) + 1, 8)[:, :-1]
