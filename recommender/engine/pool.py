"""The eligible courses scored so far for one request. It grows by batches, as a list needs more."""

from typing import NamedTuple

import numpy as np

from recommender.engine import blend, candidates, repeats
from recommender.engine.arrays import Array, distinct, key_hash
from recommender.engine.filters import Filters
from recommender.engine.history import VIEWED, History, resolve, unpack
from recommender.engine.knowledge import Knowledge
from recommender.engine.request import Request
from recommender.engine.results import SHARES
from recommender.engine.scene import Scene
from recommender.engine.steering import PROMOTED, Steering
from recommender.engine.taste import Taste, taste_of

EDITORIAL, REPEAT = SHARES.index("editorial"), SHARES.index("repeat")
TOO_FEW = 20  # to choose a list from
BOOST, BURY = 2.0, -1000.0


class Batch(NamedTuple):
    scene: Scene
    terms: Array  # measures × candidates
    shares: Array  # SHARES × candidates
    viewed: Array
    copies: Array


class Pool:
    def __init__(self, knowledge: Knowledge, steering: Steering, request: Request) -> None:
        self.knowledge, self.steering, self.request = knowledge, steering, request
        self.catalog = catalog = knowledge.catalog
        self.history: History = resolve(unpack(request.learner.events, catalog), catalog.size)
        self.taste: Taste = self.read_taste()
        self.filters = Filters(catalog, steering, self.history, request)
        self.rules = [steering.rules[rule] for rule in request.rules]
        self.seed = key_hash(request.learner.key) % 2**31
        self.paths = self.path_steps() if steering.paths else {}
        self.unlocks: dict[int, int] = {}  # from a prerequisite to the course that gave way to it
        self.batches: list[Batch] = []
        self.tried = np.zeros(catalog.size, bool)
        self.exhausted = False

    def read_taste(self) -> Taste:
        return taste_of(self.knowledge, self.history, self.request)

    def path_steps(self) -> dict[int, int]:
        """From each course that a path leads on to, to the completed course before it; latest first."""
        rows, completed = self.history.rows[::-1], self.filters.completed_groups()
        if not self.request.learner.personalised:
            return {}
        starts = rows[
            np.isin(self.catalog.group.take(rows), list(completed.intersection(self.steering.paths)))
        ]
        return {step: row for row in starts.tolist() for step in self.steering.paths[self.catalog.group[row]]}

    def first_rows(self) -> Array:
        rows = candidates.likely(self.knowledge, self.taste, self.seed)
        promoted = [rule.rows[:PROMOTED] for rule in self.rules if rule.action in ("pin", "boost")]
        if promoted or self.paths:
            rows = np.concatenate([rows, *promoted, np.fromiter(self.paths, np.intp)])
            rows = distinct(rows, self.catalog.size)
        return rows

    def grow(self) -> Batch | None:
        """Score one more batch of eligible courses, if there are any."""
        while not self.exhausted:
            rows, gave_way = self._eligible(self._next_rows())
            if len(rows) < TOO_FEW and not self.exhausted:
                more, also_gave_way = self._eligible(self._next_rows())
                rows, gave_way = np.concatenate([rows, more]), gave_way | also_gave_way
            if len(rows):
                batch = self.score(rows)
                if gave_way:
                    self._give_way(batch, gave_way)
                self.batches.append(batch)
                return batch
        return None

    def _eligible(self, rows: Array) -> tuple[Array, dict[int, int]]:
        self.tried[rows] = True
        rows, gave_way = self._with_prerequisites(rows[self.filters.removals(rows) == 0])
        if self.catalog.has_hosted:
            self.filters.ask_host(np.concatenate([rows, self.named_rows()]))
            rows = rows[self.filters.open(rows)]
        return rows, gave_way

    def named_rows(self) -> Array:
        """The courses that a reason might name."""
        return np.concatenate([self.taste.rows, np.fromiter(self.paths.values(), np.intp)])

    def _next_rows(self) -> Array:
        if (
            not np.count_nonzero(self.tried)
            and not self.request.exhaustive
            and len(rows := self.first_rows())
        ):
            self.exhausted = self.catalog.size <= candidates.WHOLE
            return rows
        self.filters.ask_host(None)
        left = (~self.tried & self.filters.open_mask()).nonzero()[0]
        left = left[self.filters.removals(left) == 0]
        rows = left if self.request.exhaustive else candidates.best_among(self.knowledge, self.taste, left)
        self.exhausted = len(rows) == len(left)
        return rows

    def score(self, rows: Array) -> Batch:
        scene = Scene(self.knowledge, self.taste, rows, self.request.now)
        terms = self.weigh(blend.measure(scene))
        shares = np.zeros((len(SHARES), len(rows)), np.float32)
        np.matmul(blend.MEMBERSHIP, terms, out=shares[:EDITORIAL])
        shares[:EDITORIAL] *= np.array(self.request.weights.by_family(), np.float32)[:, None]
        for action, amount in (("boost", BOOST), ("bury", BURY)):
            if (matches := self.matches(action, rows)) is not None:
                shares[EDITORIAL, matches] = amount
        viewed = np.zeros(self.catalog.size, bool)
        viewed[self.history.rows[self.history.state == VIEWED]] = True
        viewed = viewed.take(rows)
        copies = repeats.lower(scene, self.history, viewed, shares[REPEAT])
        return Batch(scene, terms, shares, viewed, copies)

    def weigh(self, measures: Array) -> Array:
        return blend.terms(self.knowledge.blend, measures)[0]

    def matches(self, action: str, rows: Array) -> Array | None:
        masks = [rule.matches.take(rows) for rule in self.rules if rule.action == action]
        return np.any(masks, 0) if masks else None

    def _with_prerequisites(self, rows: Array) -> tuple[Array, dict[int, int]]:
        """Add the first missing prerequisite of each course that lacks one."""
        if not self.steering.has_gates:
            return rows, {}
        gated = rows[self.steering.gated.take(rows)].tolist()
        gave_way = {row: need for row in gated if (need := self.filters.missing(row)) is not None}
        needs = np.array(sorted(set(gave_way.values())), np.intp)
        needs = needs[~self.tried.take(needs) & (self.filters.removals(needs) == 0)]
        self.tried[needs] = True
        return np.concatenate([rows, needs]), gave_way

    def _give_way(self, batch: Batch, gave_way: dict[int, int]) -> None:
        """A prerequisite takes the place of the best course that waits for it."""
        columns = {row: column for column, row in enumerate(batch.scene.rows.tolist())}
        scores = batch.shares.sum(0)
        for row, need in gave_way.items():
            if (waiting := columns.get(row)) is None:
                continue
            if (first := columns.get(need)) is not None and scores[waiting] > scores[first] > BURY / 2:
                batch.shares[EDITORIAL, first] += scores[waiting] - scores[first]
                scores[first], self.unlocks[need] = scores[waiting], row
            batch.shares[EDITORIAL, waiting] = -np.inf
