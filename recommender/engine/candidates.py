"""Which courses are worth scoring."""

import numpy as np

from recommender.engine.arrays import Array, delegates, distinct, top
from recommender.engine.knowledge import Knowledge
from recommender.engine.taste import FAST, SLOW, WISH_COURSES, Taste

WHOLE = 220  # a catalog this small is scored whole
NEIGHBOURS = 130
EXPECTED = 40
FAVOURITES, COLD_FAVOURITES = 30, 100
NEAREST = 40
WILD_CARDS = 6
LISTED_NEXT = np.arange(1, 5)
BATCH = 200


def likely(knowledge: Knowledge, taste: Taste, seed: int) -> Array:
    """Distinct rows, found at a cost that does not grow with the catalog."""
    catalog = knowledge.catalog
    if catalog.size <= WHOLE:
        return knowledge.by_appeal
    wild_cards = (
        seed % catalog.size + np.arange(WILD_CARDS) * (2_654_435_761 + 2 * (seed % 1009))
    ) % catalog.size
    found = [knowledge.newest, wild_cards, *(wish.rows[:WISH_COURSES] for wish in taste.wishes)]
    if not len(taste.rows):
        return distinct(np.concatenate([knowledge.by_appeal[:COLD_FAVOURITES], *found]), catalog.size)

    mix = _mix(taste)
    rows, pulls = knowledge.neighbours.pull(mix, taste.rows)
    totals = np.bincount(delegates(rows, catalog.size), pulls)
    drawn = (totals > 0).nonzero()[0]
    found += [rows.take(drawn.take(top(totals.take(drawn), NEIGHBOURS + len(taste.rows))))]
    found += [knowledge.by_appeal[:FAVOURITES], np.minimum(taste.rows[0] + LISTED_NEXT, catalog.size - 1)]
    if knowledge.sequence and taste.chances is not None:
        found.append(knowledge.sequence.head.take(top(taste.chances[:-1], EXPECTED)))
    # The neighbours were found in training, so they say nothing of courses that are newer.
    unseen = catalog.changed if knowledge.neighbours.known(taste.rows[:3]).all() else np.arange(catalog.size)
    if len(unseen):
        found.append(unseen.take(top(catalog.likeness_to_mix(mix, taste.rows, unseen), NEAREST)))
    return distinct(np.concatenate(found), catalog.size)


def best_among(knowledge: Knowledge, taste: Taste, rows: Array) -> Array:
    """The next batch, when filters or a long list have used the likely ones up."""
    if len(rows) <= BATCH:
        return rows
    catalog = knowledge.catalog
    promise = knowledge.appeal.take(rows) * np.float32(0.5)
    if len(taste.rows):
        mix = _mix(taste)
        pulls = np.zeros(catalog.size, np.float32)
        np.add.at(pulls, *knowledge.neighbours.pull(mix, taste.rows))
        promise += np.log1p(pulls.take(rows) * 1000) + 4 * catalog.likeness_to_mix(mix, taste.rows, rows)
    return rows.take(top(promise, BATCH))


def _mix(taste: Taste) -> Array:
    return (taste.mixes[SLOW] + taste.mixes[FAST]) / taste.mixes[: FAST + 1].sum()
