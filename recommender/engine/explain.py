"""A reason for each course, from the family that added most to its score."""

import math

import numpy as np

from recommender.engine.arrays import DAY, Array
from recommender.engine.common import shared_topics
from recommender.engine.diversify import Pick, Seat
from recommender.engine.history import KINDS
from recommender.engine.neighbours import MANY_TOOK_BOTH, MANY_TOOK_NEXT
from recommender.engine.pool import Pool
from recommender.engine.results import MIN_LEARNERS, SHARES, Reason, Recommendation, Why
from recommender.engine.signals.next import steps_up
from recommender.engine.taste import FAST, SLOW
from recommender.engine.traces import Trace, traces
from recommender.records import Kind

NEW_DAYS = 60
ALIKE = 0.15  # below this, "like" is true only of courses with a topic in common
TRENDING = 0.5  # how far two weeks' popularity must exceed all time's


def explained(pool: Pool, picks: list[Pick]) -> list[Recommendation]:
    explainer, found = Explainer(pool), {}
    for number, batch in enumerate(pool.batches):
        found[number] = traces(
            batch, [pick.column for pick in picks if pick.batch == number], explainer.blame
        )
    boosts = [rule.matches for rule in pool.rules if rule.action == "boost"]
    items = []
    for number, column, seat in picks:
        trace = found[number][column]
        editorial = seat is Seat.PINNED or (bool(boosts) and any(boost[trace.row] for boost in boosts))
        shares, reason = dict(zip(SHARES, trace.shares, strict=True)), explainer.reason(trace, seat)
        items.append(
            Recommendation(pool.catalog.card(trace.row), sum(trace.shares), shares, reason, editorial)
        )
    return items


class Explainer:
    def __init__(self, pool: Pool) -> None:
        self.pool, self.catalog, self.taste = pool, pool.catalog, pool.taste
        # A source that the learner may not see is never named.
        nameable = pool.filters.visible(self.taste.rows)
        self.blame = np.sqrt(np.sqrt(self.taste.mixes[SLOW] + self.taste.mixes[FAST])) * nameable
        self.sources, self.items = self.taste.rows.tolist(), self.taste.items.tolist()

    def reason(self, trace: Trace, seat: Seat) -> Reason:
        pool, row, shares = self.pool, trace.row, trace.shares
        if seat is not Seat.RANKED:
            return self._by_seat(seat, row)
        if row in pool.unlocks:
            return Reason(Why.UNLOCKS, self.catalog.card(pool.unlocks[row]))
        if trace.viewed and row in self.sources:
            return self._citing(Why.VIEWED, row)._replace(source=None)
        for family in sorted(range(len(TRACERS)), key=shares.__getitem__, reverse=True):
            if shares[family] > 0 and (reason := TRACERS[family](self, trace)):
                # Where too few learners stand behind a tie to speak of them, the texts may say more.
                alike = reason.kind is Why.RELATED and shares[0] > 0 and self.topic(trace)
                return alike or reason
        # Fit comes last: it is true of most courses, and tells the learner least.
        return Reason(Why.FIT if trace.suits > 0 and shares[len(TRACERS)] > 0 else Why.CATALOG)

    def _by_seat(self, seat: Seat, row: int) -> Reason:
        if seat is Seat.PATH:
            group = self.catalog.group
            before = next(before for step, before in self.pool.paths.items() if group[step] == group[row])
            if self.pool.filters.visible(np.array([before]))[0]:
                return self._citing(Why.PATH, before)
        return Reason(Why.EXPLORE if seat is Seat.EXPLORING else Why.EDITORIAL)

    def topic(self, trace: Trace) -> Reason | None:
        if self.taste.wishes and 2 * trace.wished * self.pool.request.weights.topic >= trace.shares[0]:
            match = trace.batch.scene.wished[:, trace.column]
            wish = self.taste.wishes[match.argmax()]
            return Reason(wish.kind, topics=(wish.name,)) if match.max() > ALIKE else None
        if trace.alike >= 0:
            reason = self._from_source(Why.TOPIC, trace.alike, trace)
            if reason.topics or trace.likeness[trace.alike] > ALIKE:
                return reason
        return Reason(Why.TOPIC) if max(trace.likeness, default=0) > ALIKE else None

    def together(self, trace: Trace) -> Reason | None:
        return self._by_learners(Why.TOGETHER, trace.together, MANY_TOOK_BOTH, trace)

    def next(self, trace: Trace) -> Reason | None:
        scene, column, followed = trace.batch.scene, trace.column, max(trace.followed, 0)
        return (
            (trace.sequel > 0 and self._leading(Why.SEQUEL, scene.sequels[:, column], trace))
            or (trace.step_up > followed and self._leading(Why.STEP_UP, steps_up(scene)[:, column], trace))
            or (
                trace.listed > followed
                and self._leading(Why.FOLLOWS, self.taste.rows == trace.row - 1, trace)
            )
            or self._by_learners(Why.NEXT, trace.before, MANY_TOOK_NEXT, trace)
            or self.together(trace)
        )

    def popular(self, trace: Trace) -> Reason | None:
        if self.pool.knowledge.learners.take(trace.row, mode="clip") < MIN_LEARNERS:
            return None
        ever, _, lately, _ = trace.batch.scene.popularity[:, trace.column].tolist()
        return Reason(Why.TRENDING if lately > max(ever, 0) + TRENDING else Why.POPULAR)

    def fresh(self, trace: Trace) -> Reason | None:
        days = self.pool.request.now / DAY - self.catalog.published[trace.row]
        return Reason(Why.FRESH) if days < NEW_DAYS else None

    def _by_learners(self, kind: Why, source: int, many: int, trace: Trace) -> Reason | None:
        if source < 0:
            return None
        return self._from_source(kind if trace.flags[source] & many else Why.RELATED, source, trace)

    def _leading(self, kind: Why, strengths: Array, trace: Trace) -> Reason | None:
        blame = strengths * self.blame
        source = int(blame.argmax())
        return self._from_source(kind, source, trace) if blame[source] > 0 else None

    def _from_source(self, kind: Why, source: int, trace: Trace) -> Reason:
        card = self.catalog.card(self.sources[source])
        topics = shared_topics(card, self.catalog.card(trace.row))
        if not self.items:
            return Reason(kind, card, topics=topics)
        return Reason(kind, card, *self._deed(self.items[source]), topics)

    def _citing(self, kind: Why, row: int) -> Reason:
        return Reason(kind, self.catalog.card(row), *self._deed((self.pool.history.rows == row).argmax()))

    def _deed(self, item: int | np.intp) -> tuple[Kind, float | None]:
        time = self.pool.history.time.item(item)
        return KINDS[self.pool.history.state.item(item)], time if math.isfinite(time) else None


TRACERS = (Explainer.topic, Explainer.together, Explainer.next, Explainer.popular, Explainer.fresh)
