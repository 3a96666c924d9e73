"""The one way out: every surface, and evaluation, gets its list here."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from recommender.engine.diversify import Pick, Seat, Selection
from recommender.engine.explain import Explainer
from recommender.engine.knowledge import Knowledge
from recommender.engine.pool import Pool
from recommender.engine.request import Request
from recommender.engine.results import SHARES, Recommendation, Removal, Verdict
from recommender.engine.steering import Steering
from recommender.engine.threads import one_thread

VERDICT_DEPTH = 100


class Ranked(NamedTuple):
    items: list[Recommendation]
    personal: bool


def rank(knowledge: Knowledge, steering: Steering, request: Request, k: int) -> Ranked:
    """Exactly min(k, eligible) courses."""
    with one_thread():
        pool = Pool(knowledge, steering, request)
        return Ranked(select(pool, k), pool.taste.personal)


def select(pool: Pool, k: int) -> list[Recommendation]:
    picks = list(islice(Selection(pool), k))
    explainer = Explainer(pool)
    return [_present(pool, explainer, pick) for pick in picks]


def _present(pool: Pool, explainer: Explainer, pick: Pick) -> Recommendation:
    shares = pick.batch.shares[:, pick.column].tolist()
    row = pick.batch.scene.rows.item(pick.column)
    boosted = any(rule.action == "boost" and rule.matches[row] for rule in pool.rules)
    return Recommendation(
        pool.catalog.card(row),
        sum(shares),
        dict(zip(SHARES, shares, strict=True)),
        explainer.reason(pick, shares),
        editorial=boosted or pick.seat is Seat.PINNED,
    )


def judge(knowledge: Knowledge, steering: Steering, request: Request, row: int) -> Verdict:
    """Why a course stands where it does for this learner, or why it is not shown."""
    pool, catalog = Pool(knowledge, steering, request), knowledge.catalog
    card, removal = catalog.card(row), pool.filters.removal(row)
    rules = tuple(rule.id for rule in pool.rules if rule.matches[row])
    for position, item in enumerate(select(pool, VERDICT_DEPTH), 1):
        if item.course.key == card.key:
            return Verdict(card, item.shares, None, None, rules, position, item.reason)
        if not removal and catalog.group[catalog.row_by_key[item.course.key]] == catalog.group[row]:
            removal = Removal.OTHER_RUN
    shares = dict(zip(SHARES, pool.score(np.array([row])).shares[:, 0].tolist(), strict=True))
    need = pool.filters.missing(row) if removal is Removal.PREREQUISITE else None
    return Verdict(card, shares, removal, None if need is None else catalog.card(need), rules, None, None)
