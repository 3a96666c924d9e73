"""The lists on a course's own page. They use the same filters, variety and reasons as a learner's list."""

from dataclasses import replace
from enum import StrEnum

import numpy as np

from recommender.engine import blend
from recommender.engine.arrays import Array
from recommender.engine.filters import CODE
from recommender.engine.knowledge import Knowledge
from recommender.engine.neighbours import FLAGS, MANY_TOOK_BOTH, MANY_TOOK_NEXT
from recommender.engine.pool import EDITORIAL, REPEAT, Batch, Pool
from recommender.engine.rank import select
from recommender.engine.request import Request
from recommender.engine.results import Recommendation, Removal
from recommender.engine.signals import next as next_signal
from recommender.engine.steering import Steering
from recommender.engine.taste import Taste, taste_for_course
from recommender.engine.threads import one_thread
from recommender.engine.weights import Weights

SIMILAR_ENOUGH = 0.15


class Relation(StrEnum):
    SIMILAR = "similar"
    NEXT = "next"
    BUNDLE = "bundle"


SILENT = {"topic": 0, "together": 0, "next": 0, "popular": 0, "fresh": 0, "fit": 0.5, "exploration": 0}
WEIGHTS = {
    Relation.SIMILAR: Weights(**SILENT | {"topic": 1, "diversity": 0.1}),
    Relation.NEXT: Weights(**SILENT | {"next": 1}),
    Relation.BUNDLE: Weights(**SILENT | {"together": 1}),
}


def related(
    knowledge: Knowledge, steering: Steering, request: Request, row: int, relation: Relation, k: int
) -> list[Recommendation] | None:
    """At most k courses that truly stand in this relation. None if the course itself may not be seen."""
    rules = tuple(rule for rule in request.rules if steering.rules[rule].action in ("block", "bury"))
    request = replace(request, weights=WEIGHTS[relation], rules=rules)
    pool = CoursePool(knowledge, steering, request, row, relation)
    with one_thread():
        items = select(pool, k)
    pool.filters.ask_host(pool.taste.rows)
    return items if pool.filters.visible(pool.taste.rows)[0] else None


class CoursePool(Pool):
    def __init__(
        self, knowledge: Knowledge, steering: Steering, request: Request, row: int, relation: Relation
    ) -> None:
        self.row, self.relation = row, relation
        super().__init__(knowledge, steering, request)
        self.filters.by_history[self.catalog.group == self.catalog.group[row]] = CODE[Removal.OTHER_RUN]
        self.filters.completed_groups().add(self.catalog.group[row])  # what it unlocks belongs on its page

    def read_taste(self) -> Taste:
        return taste_for_course(self.row)

    def path_steps(self) -> dict[int, int]:
        steps = self.steering.paths.get(self.catalog.group[self.row], ())
        return dict.fromkeys(steps, self.row) if self.relation is Relation.NEXT else {}

    def first_rows(self) -> Array:
        neighbours = self.knowledge.neighbours
        if not neighbours.known(self.taste.rows)[0] or len(self.catalog.changed):
            found = [super().first_rows()]
        else:
            found = [np.fromiter(self.paths, np.intp)]
        return np.unique(np.concatenate([*found, neighbours.rows.take(self.row, 0, mode="clip")]))

    def grow(self) -> Batch | None:
        batch = super().grow()
        # Courses far down the catalog are not related, unless it was the filters that took the near ones.
        self.exhausted |= self.filters.asked_all or (batch is not None and len(batch.viewed) > 20)
        return batch

    def weigh(self, measures: Array) -> Array:
        return blend.terms({}, measures)[0]

    def score(self, rows: Array) -> Batch:
        batch = super().score(rows)
        scene, flags = batch.scene, batch.scene.ties[0, :, FLAGS]
        if self.relation is Relation.SIMILAR:
            holds = scene.likeness[0] > SIMILAR_ENOUGH
        elif self.relation is Relation.BUNDLE:
            holds = (flags & MANY_TOOK_BOTH) > 0
        else:
            holds = ((flags & MANY_TOOK_NEXT) > 0) | scene.sequels[0] | (next_signal.steps_up(scene)[0] > 0)
            holds |= np.isin(rows, list(self.paths))
        batch.shares[REPEAT] = 0
        batch.shares[EDITORIAL, ~holds] = -np.inf
        return batch

    def _give_way(self, batch: Batch, gave_way: dict[int, int]) -> None:
        batch.shares[EDITORIAL, np.isin(batch.scene.rows, list(gave_way))] = -np.inf
