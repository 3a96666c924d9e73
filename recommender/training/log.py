"""Every learner's events as arrays, and the contacts that they amount to."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.catalog import Catalog
from recommender.engine.history import COMPLETED, ENTRY, KINDS, VIEWED, Events, resolve


@dataclass(frozen=True)
class Contacts:
    """One for each course that a learner showed interest in: by learner, in the order first met."""

    learners: Array
    rows: Array
    times: Array
    taken: Array  # enrolled or completed, and not only viewed
    events: Array  # where the first event is in the log

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, kept: Array) -> Contacts:
        return Contacts(*(getattr(self, field.name)[kept] for field in fields(self)))

    @cached_property
    def earlier(self) -> Array:
        """How many of the same learner's come before each."""
        return np.arange(len(self)) - self.learners.searchsorted(self.learners)

    @cached_property
    def lengths(self) -> Array:
        """How many each one's learner has."""
        return np.bincount(self.learners).take(self.learners)


@dataclass(frozen=True)
class Log:
    """By learner, and then in each learner's order."""

    entries: Array  # of ENTRY
    learners: Array  # numbered from 0
    rows: Array
    lots: Array  # by learner: a hash of the key, by which they are dealt into groups
    courses: int

    @classmethod
    def of(cls, catalog: Catalog, packed: bytes, sizes: Array, lots: Array) -> Log:
        """`packed` is the profiles joined, and `sizes` their lengths in bytes. Their order has no effect."""
        entries = np.frombuffer(packed, ENTRY)
        learners = lots.argsort().argsort().astype(np.int32).repeat(sizes // ENTRY.itemsize)
        rows = catalog.rows_of_hashes(entries["course"].astype(np.int64)).astype(np.int32)
        order = np.lexsort((entries["id"].astype(np.int64), entries["time"].astype(float), learners))
        order = order[rows[order] >= 0]
        log = cls(entries[order], learners[order], rows[order], np.sort(lots), catalog.size)
        # A profile may or may not have dropped its repeats yet.
        deeds = (log._pairs() * len(KINDS) + log.entries["kind"]) * 2 + np.isinf(log.times)
        kept = np.zeros(len(deeds), bool)
        kept[np.unique(deeds, return_index=True)[1]] = True
        kept[-1 - np.unique(deeds[::-1], return_index=True)[1]] = True
        return log.where(kept)

    def where(self, kept: Array) -> Log:
        return Log(self.entries[kept], self.learners[kept], self.rows[kept], self.lots, self.courses)

    def _pairs(self) -> Array:
        return self.learners.astype(np.int64) * self.courses + self.rows

    @property
    def times(self) -> Array:
        return self.entries["time"].astype(float)

    @cached_property
    def contacts(self) -> Contacts:
        pairs, subjects = np.unique(self._pairs(), return_inverse=True)
        kinds, times = self.entries["kind"].astype(np.int8), self.times
        history = resolve(Events(subjects, kinds, times, self.entries["id"]), len(pairs))
        state = np.full(len(pairs), -1, np.int8)
        state[history.rows] = np.where(history.strength > 0, history.state, -1)
        signs = ((kinds <= COMPLETED) & (state[subjects] >= 0)).nonzero()[0]
        first = signs[np.sort(np.unique(subjects[signs], return_index=True)[1])]
        return Contacts(
            self.learners[first], self.rows[first], times[first], state[subjects[first]] != VIEWED, first
        )
