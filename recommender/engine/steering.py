"""The admins' weights, rules and links, bound to a catalog's rows."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from recommender.engine.arrays import Array, best_first, key_hash
from recommender.engine.indexing import LEVELS
from recommender.engine.knowledge import Knowledge
from recommender.engine.weights import Weights

PROMOTED = 30  # of a rule's courses, how many join every learner's candidates


@dataclass(frozen=True)
class Rule:
    knowledge: Knowledge
    id: int
    action: str
    course: str = ""
    tag: str = ""
    level: str = ""
    group: str = ""
    starts: float | None = None
    ends: float | None = None

    @cached_property
    def matches(self) -> Array:
        """A mask over all rows. A rule on a course covers its other runs."""
        catalog = self.knowledge.catalog
        mask = np.full(catalog.size, bool(self.course or self.tag or self.level))
        if self.course:
            mask &= np.isin(catalog.group, catalog.group[catalog.rows_of([self.course])])
        if self.tag:
            mask &= catalog.tagged(self.tag)
        if self.level:
            mask &= catalog.level == LEVELS[self.level]
        return mask

    @cached_property
    def rows(self) -> Array:
        """Its courses, the most appealing first."""
        rows = (self.matches & self.knowledge.catalog.active).nonzero()[0]
        return rows[best_first(self.knowledge.appeal[rows])]


def arm_of(experiment: int, learner: str) -> str:
    return "ab"[key_hash(f"{experiment} {learner}") & 1]


class Steering:
    """Made from what `services.steering` stores."""

    def __init__(self, knowledge: Knowledge, stored: Mapping[str, Any]) -> None:
        self.catalog = knowledge.catalog
        self.weights = Weights(**stored.get("weights", {}))
        experiment = stored.get("experiment")
        self.experiment: int | None = experiment["id"] if experiment else None
        self.arms = {arm: Weights(**experiment[arm]) for arm in "ab"} if experiment else {}
        self.rules = {rule["id"]: Rule(knowledge, **rule) for rule in stored.get("rules", ())}
        self.paths: dict[int, list[int]] = defaultdict(list)  # from a group to the rows that follow it
        self._needs: dict[int, list[int]] = defaultdict(list)
        for kind, *keys in stored.get("links", ()):
            if len(rows := self.catalog.rows_of(keys).tolist()) == 2:
                if kind == "path":
                    self.paths[self.catalog.group[rows[0]]].append(rows[1])
                else:
                    self._needs[self.catalog.group[rows[1]]].append(rows[0])
        self.gated = self.catalog.gated | np.isin(self.catalog.group, list(self._needs))
        self.has_gates = bool(self.gated.any())

    def weights_for(self, learner: str | None) -> tuple[Weights, str]:
        """With the learner's arm, if they are in a test. Visitors are in none."""
        if self.experiment is None or learner is None:
            return self.weights, ""
        arm = arm_of(self.experiment, learner)
        return self.arms[arm], arm

    def rules_for(self, now: float, groups: Callable[[], Collection[str]]) -> tuple[int, ...]:
        live = [rule for rule in self.rules.values() if (rule.starts or 0) <= now < (rule.ends or np.inf)]
        member_of = groups() if any(rule.group for rule in live) else ()
        return tuple(rule.id for rule in live if not rule.group or rule.group in member_of)

    def needs(self, row: int) -> list[int]:
        """A course's prerequisites. One that is unknown or retired cannot be asked of anyone."""
        declared = self.catalog.rows_of(self.catalog.card(row).prerequisites).tolist()
        linked = self._needs.get(self.catalog.group[row], [])
        return [need for need in (*declared, *linked) if self.catalog.active[need]]
