"""Chooses a list from the pool, ten places at a time, so that a longer list starts with the shorter."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from recommender.engine import interests, newcomers
from recommender.engine.arrays import NO_ROWS, Array, best_first
from recommender.engine.pool import BURY, TOO_FEW, Pool

BLOCK = 10
SHORTLIST, COLD_SHORTLIST = 32, 80
PER_BLOCK = 2  # viewed courses; and near copies
PINS_PER_RULE = 3
PATH_STEPS = 3
SET_ASIDE = 200.0  # more than any two scores differ by, and less than burying costs
REDUNDANCY = 8.0  # what an exact twin loses at a diversity of 1
COLD_REDUNDANCY = 30.0  # the same with no history, when variety is all there is to offer
SURPRISE = 1.0
NEXT_DOOR = 0.15  # the likeness to the history that exploring may have for free
FAMILIARITY = 50.0  # and what more of it costs


class Seat(Enum):
    RANKED = auto()
    PINNED = auto()
    PATH = auto()
    EXPLORING = auto()


class Pick(NamedTuple):
    batch: int  # its place in the pool's
    column: int
    seat: Seat


class Selection:
    def __init__(self, pool: Pool) -> None:
        self.pool, self.catalog, self.weights = pool, pool.catalog, pool.request.weights
        self.rows = self.columns = self.batch_numbers = NO_ROWS
        self.scores: Array = np.zeros(0, np.float32)  # -inf once a course is picked, or if it never can be
        self.viewed: Array = np.zeros(0, bool)
        self.copies: Array = np.zeros(0, bool)
        self.picked: list[int] = []

    def __iter__(self) -> Iterator[Pick]:
        self._refill()
        reserved = self._reserved()
        while len(reserved) or np.isfinite(self.scores).any():
            for place, seat in self._block(reserved):
                self.picked.append(place)
                yield Pick(self.batch_numbers.item(place), self.columns.item(place), seat)
            self._refill()

    def _refill(self) -> None:
        while (
            not len(self.rows)
            or np.count_nonzero(self.scores[~(self.viewed | self.copies)] > BURY / 2) < TOO_FEW
        ):
            if (batch := self.pool.grow()) is None:
                return
            rows, scores = batch.scene.rows, batch.shares.sum(0)
            numbers = np.full(len(rows), len(self.pool.batches) - 1)
            added = rows, np.arange(len(rows)), numbers, scores, batch.viewed, batch.copies
            known = self.rows, self.columns, self.batch_numbers, self.scores, self.viewed, self.copies
            self.rows, self.columns, self.batch_numbers, self.scores, self.viewed, self.copies = (
                map(np.concatenate, zip(known, added, strict=True)) if len(self.rows) else added
            )
            if self.catalog.has_groups:
                self._keep_one_per_group()

    def _keep_one_per_group(self) -> None:
        claims = self.scores.copy()
        claims[self.picked] = np.inf
        order = best_first(claims)
        others = np.ones(len(order), bool)
        groups = self.catalog.group.take(self.rows.take(order))
        _, firsts = np.unique(groups, return_index=True)
        others[order.take(firsts)] = False
        self.scores[others] = -np.inf

    def _reserved(self) -> list[tuple[int, Seat]]:
        """Pins, and then the next steps of learning paths."""
        pool, seats = self.pool, dict[int, Seat]()
        for rule in pool.rules:
            if rule.action == "pin":
                scores = np.where(rule.matches.take(self.rows), self.scores, -np.inf)
                best = best_first(scores)[:PINS_PER_RULE]
                seats |= dict.fromkeys(best[np.isfinite(scores[best])].tolist(), Seat.PINNED)
        groups = self.catalog.group
        steps = [((groups.take(self.rows) == groups[row]) & (self.scores > BURY / 2)) for row in pool.paths]
        for place in [int(step.argmax()) for step in steps if step.any()][:PATH_STEPS]:
            seats.setdefault(place, Seat.PATH)
        return list(seats.items())

    def _block(self, reserved: list[tuple[int, Seat]]) -> list[tuple[int, Seat]]:
        start = len(self.picked)
        block = reserved[:BLOCK]
        del reserved[:BLOCK]
        fixed = [place for place, _ in block]
        self.scores[fixed] = -np.inf
        share = self.weights.exploration
        exploring = [at for at in range(len(block), BLOCK) if _explores(start + at + 1, share)]
        standing = self._standing(fixed)
        ranked = self._varied(standing, BLOCK - len(block) - len(exploring))
        if not start:
            ranked = interests.seat(self.pool, standing, fixed, ranked)
            ranked = newcomers.seat(self.pool, self.rows, standing, ranked)
        self.scores[ranked] = -np.inf
        block += [(place, Seat.RANKED) for place in ranked]
        for at in exploring:
            if (place := self._explore()) is not None:
                block.insert(at, (place, Seat.EXPLORING))
            elif rest := self._varied(self.scores, 1):
                block.append((place := rest[0], Seat.RANKED))
            else:
                break
            self.scores[place] = -np.inf
        return block

    def _standing(self, fixed: list[int]) -> Array:
        """Scores, with all but the best few viewed courses and near copies set aside."""
        standing = self.scores.copy()
        for limited, cost in ((self.viewed, SET_ASIDE), (self.copies, SET_ASIDE / 2)):
            if len(places := limited.nonzero()[0]) > PER_BLOCK:
                allowed = max(PER_BLOCK - np.count_nonzero(limited[fixed]), 0)
                beyond = best_first(standing.take(places))[allowed:]
                standing[places.take(beyond)] -= cost
        return standing

    def _varied(self, standing: Array, count: int) -> list[int]:
        """Maximal marginal relevance: a course loses by its likeness to the nearest one already listed."""
        shortlist = best_first(standing)[: SHORTLIST if self.pool.taste.personal else COLD_SHORTLIST]
        shortlist = shortlist[standing.take(shortlist) > -np.inf]
        scores, rows = standing.take(shortlist), self.rows.take(shortlist)
        cost = self.weights.diversity * (REDUNDANCY if self.pool.taste.personal else COLD_REDUNDANCY)
        likeness = np.maximum(self.catalog.likeness(rows, rows), 0)
        episodes = self.catalog.episode.take(rows)
        likeness[episodes[:, None] == episodes] = 1  # two courses with one title look the same on a card
        after = scores - np.float32(cost) * likeness * likeness * likeness
        np.fill_diagonal(after, -np.inf)
        chosen = []
        for _ in range(min(count, len(shortlist))):
            chosen.append(best := scores.argmax())
            np.minimum(scores, after[best], out=scores)
        return shortlist[chosen].tolist()

    def _explore(self) -> int | None:
        """A course that few have taken, off the learner's beaten track, by score and their own fixed luck."""
        knowledge = self.pool.knowledge
        luck = np.sin((self.rows + 1) * (self.pool.seed % 9973 + 1.618) * 12.9898) * SURPRISE
        chances = (
            self.scores
            + luck
            - np.maximum(knowledge.appeal.take(self.rows) - knowledge.typical_appeal, 0) * 2
        )
        likeness = np.concatenate([batch.scene.familiarity() for batch in self.pool.batches])
        chances -= np.maximum(likeness - NEXT_DOOR, 0) * FAMILIARITY
        chances[self.viewed | self.copies] = -np.inf
        best = int(chances.argmax())
        return best if chances[best] > BURY / 2 else None


def _explores(position: int, share: float) -> bool:
    return int(position * share + 1e-9) > int((position - 1) * share + 1e-9)
