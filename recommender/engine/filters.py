"""Which courses a learner may be offered, and why the others may not."""

import numpy as np

from recommender.engine.arrays import DAY, Array, key_hash
from recommender.engine.catalog import Catalog
from recommender.engine.history import COMPLETED, DROPPED, History
from recommender.engine.indexing import LEVELS
from recommender.engine.request import ANYTHING, Request, Reused, Wanted
from recommender.engine.results import Removal
from recommender.engine.steering import Steering

DROP_DAYS = 90
REMOVALS: tuple[Removal | None, ...] = (None, *Removal)
CODE = {removal: np.uint8(code) for code, removal in enumerate(REMOVALS)}
BY_STATE = np.array(
    [
        CODE[removal]
        for removal in (
            None,
            Removal.ENROLLED,
            Removal.COMPLETED,
            Removal.DROPPED,
            Removal.DISMISSED,
            None,
            Removal.ENROLLED,
        )
    ]
)
UNASKED, HIDDEN, CLOSED, OPEN = range(4)


class Filters:
    """Rows are judged as they come up, so the cost follows the candidates and not the catalog."""

    def __init__(self, catalog: Catalog, steering: Steering, history: History, request: Request) -> None:
        self.catalog, self.steering, self.history, self.request = catalog, steering, history, request
        rules = (steering.rules[rule] for rule in request.rules)
        self.blocks = [rule.matches for rule in rules if rule.action == "block"]
        codes = BY_STATE.take(history.state)
        if np.count_nonzero(dropped := history.state == DROPPED):
            over = np.isfinite(history.time) & (history.time < request.now - DROP_DAYS * DAY)
            codes[dropped & over] = 0
        self.by_history = np.zeros(catalog.size, np.uint8)
        self.by_history[history.rows] = codes
        self.taken_groups = None
        if catalog.has_groups:
            self.taken_groups = np.zeros(catalog.size, bool)
            self.taken_groups[catalog.group.take(history.rows[codes > 0])] = True
        self.access = np.zeros(catalog.size, np.uint8)
        self.asked_all = False
        self._completed: set[int] | None = None
        self._missing: dict[int, int | None] = {}

    def removals(self, rows: Array) -> Array:
        """For each row a place in REMOVALS, by all that is known without the host or prerequisites."""
        codes = self.by_history.take(rows)
        if self.taken_groups is not None:
            codes[self.taken_groups.take(self.catalog.group.take(rows)) & (codes == 0)] = CODE[
                Removal.OTHER_RUN
            ]
        if self.request.wanted != ANYTHING:
            codes[~_passes(self.catalog, self.request.wanted, rows) & (codes == 0)] = CODE[Removal.FILTERED]
        for blocked in self.blocks:
            codes[blocked.take(rows)] = CODE[Removal.BLOCKED]
        codes[~self.catalog.active.take(rows)] = CODE[Removal.RETIRED]
        return codes

    def ask_host(self, rows: Array | None) -> None:
        """Learn whether these rows (None: all) may be seen, in one call at most."""
        catalog = self.catalog
        if self.asked_all or not catalog.has_hosted:
            return
        if rows is None:
            self.asked_all, answer = True, self.request.access(None)
            self.access[self.access == UNASKED] = HIDDEN
        else:
            rows = rows[(self.access.take(rows) == UNASKED) & catalog.hosted.take(rows)]
            answer = self.request.access(catalog.keys.take(rows).tolist()) if len(rows) else {}
            self.access[rows] = HIDDEN
        if not isinstance(answer, Reused):
            self.access[catalog.rows_of(answer)] = OPEN
        else:
            answer.rows = catalog.rows_of(answer) if answer.rows is None else answer.rows
            self.access[answer.rows] = OPEN
        if not all(answer.values()):
            self.access[catalog.rows_of(key for key, is_open in answer.items() if not is_open)] = CLOSED

    def visible(self, rows: Array) -> Array:
        """Of rows that the host was asked about."""
        return self._at_least(CLOSED, rows) & self.catalog.active.take(rows)

    def open(self, rows: Array) -> Array:
        return self._at_least(OPEN, rows)

    def open_mask(self) -> Array:
        return self.catalog.active & (~self.catalog.hosted | (self.access == OPEN))

    def _at_least(self, level: int, rows: Array) -> Array:
        return ~self.catalog.hosted.take(rows) | (self.access.take(rows) >= level)

    def completed_groups(self) -> set[int]:
        if self._completed is None:
            rows = self.history.rows[self.history.state == COMPLETED]
            self._completed = set(self.catalog.group.take(rows).tolist())
        return self._completed

    def missing(self, row: int) -> int | None:
        """The course to take first, among the prerequisites and theirs. A cycle asks for nothing."""
        if row not in self._missing:
            trail, group = [row], self.catalog.group
            while self.steering.gated[trail[-1]]:
                met = self.completed_groups() | {group[trail[-1]]}
                need = next((need for need in self.steering.needs(trail[-1]) if group[need] not in met), None)
                if need is None:
                    break
                if need in trail:
                    del trail[trail.index(need) + 1 :]
                    break
                trail.append(need)
            self._missing[row] = trail[-1] if len(trail) > 1 else None
        return self._missing[row]

    def removal(self, row: int) -> Removal | None:
        rows = np.array([row])
        self.ask_host(rows)
        if self.catalog.active[row] and not self.visible(rows)[0]:
            return Removal.HIDDEN
        if removal := REMOVALS[self.removals(rows)[0]]:
            return removal
        if not self.open(rows)[0]:
            return Removal.CLOSED
        return None if self.missing(row) is None else Removal.PREREQUISITE


def _passes(catalog: Catalog, wanted: Wanted, rows: Array) -> Array:
    passes = np.ones(len(rows), bool)
    if wanted.languages:
        passes &= np.isin(catalog.language[rows], [key_hash(language) for language in wanted.languages])
    if wanted.levels:
        passes &= np.isin(catalog.level[rows], [LEVELS[level] for level in wanted.levels])
    if wanted.tags:
        passes &= np.any([catalog.tagged(tag)[rows] for tag in wanted.tags], 0)
    for amounts, least, most in (
        (catalog.duration, wanted.min_duration, wanted.max_duration),
        (catalog.price, wanted.min_price, wanted.max_price),
    ):
        if least is not None or most is not None:
            passes &= (amounts[rows] >= (least or 0)) & (amounts[rows] <= (np.inf if most is None else most))
    return passes
