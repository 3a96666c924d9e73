"""The one way out: every surface, and evaluation, gets its list here."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from recommender.engine.diversify import Selection
from recommender.engine.explain import explained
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
    return explained(pool, list(islice(Selection(pool), k)))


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
