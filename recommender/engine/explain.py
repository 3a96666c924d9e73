"""A reason for each course, from the family that added most to its score."""

import math

import numpy as np

from recommender.engine.arrays import DAY
from recommender.engine.blend import SPANS
from recommender.engine.common import shared_topics
from recommender.engine.diversify import Pick, Seat
from recommender.engine.history import KINDS
from recommender.engine.neighbours import FLAGS, MANY_TOOK_BOTH, MANY_TOOK_NEXT
from recommender.engine.pool import Batch, Pool
from recommender.engine.results import MIN_LEARNERS, Reason, Why
from recommender.engine.signals import next as next_signal
from recommender.engine.taste import FAST, SLOW
from recommender.engine.weights import FAMILIES
from recommender.records import Kind

NEW_DAYS = 60
ALIKE = 0.15  # below this, "like" is true only of courses with a topic in common
TRENDING = 0.5  # how far two weeks' popularity must exceed all time's
TOPIC, _, NEXT, _, _, FIT = SPANS


class Explainer:
    def __init__(self, pool: Pool) -> None:
        self.pool, self.catalog, self.taste = pool, pool.catalog, pool.taste
        # A source that the learner may not see is never named.
        nameable = pool.filters.visible(self.taste.rows)
        self.blame = np.sqrt(np.sqrt(self.taste.mixes[SLOW] + self.taste.mixes[FAST])) * nameable
        self.tracers = (self._topic, self._together, self._next, self._popular, self._fresh, self._fit)

    def reason(self, pick: Pick, shares: list[float]) -> Reason:
        pool, batch, column = self.pool, pick.batch, pick.column
        row = int(batch.scene.rows[column])
        if pick.seat is Seat.PINNED:
            return Reason(Why.EDITORIAL)
        if pick.seat is Seat.EXPLORING:
            return Reason(Why.EXPLORE)
        if pick.seat is Seat.PATH:
            group = self.catalog.group
            before = next(before for step, before in pool.paths.items() if group[step] == group[row])
            visible = pool.filters.visible(np.array([before]))[0]
            return self._citing(Why.PATH, before) if visible else Reason(Why.EDITORIAL)
        if row in pool.unlocks:
            return Reason(Why.UNLOCKS, self.catalog.card(pool.unlocks[row]))
        if batch.viewed[column] and row in self.taste.rows:
            return self._citing(Why.VIEWED, row)._replace(source=None)
        # Fit comes last: it is true of most courses, and tells the learner least.
        for family in (
            *sorted(range(len(FAMILIES) - 1), key=shares.__getitem__, reverse=True),
            len(FAMILIES) - 1,
        ):
            if shares[family] > 0 and (reason := self.tracers[family](batch, column, row)):
                return reason
        return Reason(Why.CATALOG)

    def _topic(self, batch: Batch, column: int, row: int) -> Reason | None:
        if self.taste.wishes and 2 * batch.terms[TOPIC.stop - 1, column] >= batch.terms[TOPIC, column].sum():
            match = batch.scene.wished[:, column]
            wish = self.taste.wishes[match.argmax()]
            return Reason(wish.kind, topics=(wish.name,)) if match.max() > ALIKE else None
        likeness = batch.scene.likeness[:, column]
        if (source := self._leading(likeness)) is not None:
            reason = self._from_source(Why.TOPIC, source, row)
            if reason.topics or likeness[source] > ALIKE:
                return reason
        return Reason(Why.TOPIC) if likeness.max(initial=0) > ALIKE else None

    def _together(self, batch: Batch, column: int, row: int) -> Reason | None:
        ties = batch.scene.ties[:, column]
        return self._by_learners(Why.TOGETHER, ties[:, :3].max(1), ties[:, FLAGS] & MANY_TOOK_BOTH, row)

    def _next(self, batch: Batch, column: int, row: int) -> Reason | None:
        scene, terms = batch.scene, batch.terms[NEXT, column].tolist()
        by_learners, step_up = sum(terms[: next_signal.SEQUEL.start]), terms[next_signal.STEP_UP]
        if (
            sum(terms[next_signal.SEQUEL]) > 0
            and (source := self._leading(scene.sequels[:, column])) is not None
        ):
            return self._from_source(Why.SEQUEL, source, row)
        if step_up > max(by_learners, 0):
            source = self._leading(next_signal.steps_up(scene)[:, column])
            if source is not None:
                return self._from_source(Why.STEP_UP, source, row)
        if sum(terms[next_signal.LISTED]) > max(by_learners, 0):
            source = self._leading(self.taste.rows == row - 1)
            if source is not None:
                return self._from_source(Why.FOLLOWS, source, row)
        ties = scene.ties[:, column]
        return self._by_learners(Why.NEXT, ties[:, 3:5].max(1), ties[:, FLAGS] & MANY_TOOK_NEXT, row) or (
            self._together(batch, column, row)
        )

    def _by_learners(self, kind: Why, strengths: np.ndarray, many: np.ndarray, row: int) -> Reason | None:
        if (source := self._leading(strengths)) is None:
            return None
        return self._from_source(kind if many[source] else Why.RELATED, source, row)

    def _popular(self, batch: Batch, column: int, row: int) -> Reason | None:
        if self.pool.knowledge.learners.take(row, mode="clip") < MIN_LEARNERS:
            return None
        ever, _, lately, _ = batch.scene.popularity[:, column].tolist()
        return Reason(Why.TRENDING if lately > max(ever, 0) + TRENDING else Why.POPULAR)

    def _fresh(self, batch: Batch, column: int, row: int) -> Reason | None:
        days = self.pool.request.now / DAY - self.catalog.published[row]
        return Reason(Why.FRESH) if days < NEW_DAYS else None

    def _fit(self, batch: Batch, column: int, row: int) -> Reason | None:
        return Reason(Why.FIT) if batch.terms[FIT, column][2:4].sum() > 0 else None

    def _leading(self, strengths: np.ndarray) -> int | None:
        if not len(strengths):
            return None
        blame = strengths * self.blame
        source = int(blame.argmax())
        return source if blame[source] > 0 else None

    def _from_source(self, kind: Why, source: int, row: int) -> Reason:
        card = self.catalog.card(int(self.taste.rows[source]))
        topics = shared_topics(card, self.catalog.card(row))
        if not len(self.taste.items):
            return Reason(kind, card, topics=topics)
        return Reason(kind, card, *self._deed(self.taste.items[source]), topics)

    def _citing(self, kind: Why, row: int) -> Reason:
        return Reason(kind, self.catalog.card(row), *self._deed((self.pool.history.rows == row).argmax()))

    def _deed(self, item: int | np.intp) -> tuple[Kind, float | None]:
        time = self.pool.history.time.item(item)
        return KINDS[self.pool.history.state.item(item)], time if math.isfinite(time) else None
