"""Holds events back, and turns them into questions: given what came before, which course came next?"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import NO_ROWS, Array, Arrays
from recommender.engine.knowledge import Knowledge
from recommender.engine.request import Learner, Request
from recommender.training.log import Log

BY_TIME, BY_LEARNER = "time", "learner"


class Question(NamedTuple):
    learner: int
    request: Request
    answer: int  # a row
    met: Array  # the rows in the request's events


@dataclass(frozen=True)
class Split:
    kind: str
    log: Log
    known: Array  # a mask over the log: what may be learned from
    held: Array  # the contacts that may be asked about
    unborn: Array  # rows that learners met only after all this, which were presumably not on offer yet

    def sample(self, among: Array, most: int, per_learner: int) -> Array:
        """Some of the contacts `among`. Every learner gets one turn before any gets a second."""
        shuffled = np.random.default_rng(0).permutation(among)
        by_learner = self.log.contacts.learners[shuffled].argsort(kind="stable")
        learners = self.log.contacts.learners[shuffled[by_learner]]
        turns = np.empty(len(among), int)
        turns[by_learner] = np.arange(len(among)) - learners.searchsorted(learners)
        order = turns.argsort(kind="stable")
        allowed = order[turns.take(order) < per_learner]
        return np.sort(shuffled.take(allowed[:most]))

    def have_history(self, ordered: bool) -> Array:
        """A mask over `held`."""
        contacts = self.log.contacts
        return (contacts.earlier if ordered else contacts.lengths - 1)[self.held] > 0

    def knowledge(self, arrays: Arrays) -> Knowledge:
        """What the host showed to whom is not on record, so every course counts as visible."""
        facts = arrays["facts"].copy()
        facts["hosted"] = False
        facts["active"][self.unborn] = False
        return Knowledge(arrays | {"facts": facts})

    def questions(self, contacts: Iterable[int], ordered: bool) -> list[Question]:
        return [self._question(contact, ordered) for contact in contacts]

    def _question(self, contact: int, ordered: bool) -> Question:
        log, contacts = self.log, self.log.contacts
        learner, answer, time = contacts.learners[contact], contacts.rows[contact], contacts.times[contact]
        start, end = log.learners.searchsorted(np.array([learner, learner + 1], np.int32))
        events = np.arange(start, contacts.events[contact] if ordered else end)
        events = events[log.rows[events] != answer]
        asker = Learner(str(log.lots[learner]), log.entries[events].tobytes())
        return Question(int(learner), Request(asker, max(float(time), 0)), int(answer), log.rows[events])


def splits(log: Log, ordered: bool, share: float, count: int, salt: int = 0) -> list[Split]:
    """Each holds back another `share` of the events: the latest first, or with no times, whole learners."""
    contacts = log.contacts
    if not len(contacts):
        return []
    times = np.sort(contacts.times)
    cuts = [np.inf, *(times[int(len(times) * (1 - share * step))] for step in range(1, count + 1))]
    # Times that are missing, or all of one import, cannot be cut.
    if ordered and abs(times.searchsorted(cuts[1]) / len(times) - (1 - share)) < share / 2:
        return [_by_time(log, start, end) for end, start in pairwise(cuts) if times[0] < start < end]
    places = (log.lots >> 8 + 12 * salt) % 4096 / 4096 // share
    return [_by_learner(log, places == place) for place in range(count)]


def _by_time(log: Log, start: float, end: float) -> Split:
    contacts = log.contacts
    held = ((start <= contacts.times) & (contacts.times < end)).nonzero()[0]
    unborn = np.setdiff1d(contacts.rows, contacts.rows[contacts.times < end])
    return Split(BY_TIME, log, log.times < start, held, unborn)


def _by_learner(log: Log, held: Array) -> Split:
    return Split(BY_LEARNER, log, ~held[log.learners], held[log.contacts.learners].nonzero()[0], NO_ROWS)
