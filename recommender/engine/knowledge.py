"""All that ranking knows: one snapshot's arrays, and the courses that changed since."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

import numpy as np

from recommender.engine.arrays import DAY, Array, Arrays, best_first
from recommender.engine.catalog import Catalog
from recommender.engine.indexing import Entry
from recommender.engine.neighbours import Neighbours
from recommender.engine.sequence import SequenceModel

HALF_LIVES = (np.inf, 60 * DAY, 14 * DAY, 3 * DAY)  # of popularity


def without_events(courses: int) -> Arrays:
    """What training adds to a catalog. Each array has a last row for the courses that come later."""
    return {
        "learners": np.zeros(courses + 1, np.int32),
        "popularity": np.zeros((courses + 1, len(HALF_LIVES)), np.float32),
        "obscurity": np.zeros((courses + 1, 3), np.float32),
        "ordered": np.array(True),
    }


def blend_of(arrays: Arrays) -> Arrays:
    return {name: array for name, array in arrays.items() if name.startswith("blend_")}


class Knowledge:
    def __init__(self, arrays: Arrays, changes: Sequence[Entry] = ()) -> None:
        self.catalog = Catalog(arrays, changes)
        arrays = without_events(self.catalog.indexed) | arrays
        self.learners = arrays["learners"]  # how many took each course
        self.popularity = arrays["popularity"]  # by half-life; 0 is as popular as the typical course taken
        self.obscurity = arrays["obscurity"]  # no events yet, few events, first event lately
        self.ordered = bool(arrays["ordered"])  # whether the order of a learner's events means anything
        self.neighbours = Neighbours.of(arrays)
        self.sequence = SequenceModel.of(arrays, self.catalog.size)
        self.blend = blend_of(arrays)

    def without(self, rows: list[int]) -> Knowledge:
        """The same, with these courses retired."""
        knowledge = copy(self)
        knowledge.catalog = copy(self.catalog)
        knowledge.catalog.active = self.catalog.active.copy()
        knowledge.catalog.active[rows] = False
        return knowledge

    @cached_property
    def appeal(self) -> Array:
        """By row, what a course has going for it before anything is known of the learner."""
        return self.popularity[:, :3].mean(1).take(np.arange(self.catalog.size), mode="clip")

    @cached_property
    def typical_appeal(self) -> float:
        return float(np.median(self.appeal))

    @cached_property
    def by_appeal(self) -> Array:
        """The active rows. Equals are shuffled, as catalogs are often listed subject by subject."""
        shuffled = self._active(self.catalog.by_hash[:-1])
        return shuffled[best_first(self.appeal[shuffled])]

    @cached_property
    def newest(self) -> Array:
        published = np.nan_to_num(self.catalog.published, nan=-np.inf)
        order = best_first(published[::-1])
        rows = self._active(self.catalog.size - 1 - order)[:20]
        return rows[np.isfinite(published[rows])]

    def _active(self, rows: Array) -> Array:
        return rows[self.catalog.active[rows]]
