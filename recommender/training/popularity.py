"""How many learners each course drew, ever and lately. A learner counts once, whatever they repeat."""

import numpy as np

from recommender.engine.arrays import DAY, Array, Arrays
from recommender.engine.knowledge import HALF_LIVES
from recommender.training.log import Contacts

VIEW = 0.5  # of an enrolment
FOUND_LATELY = 60 * DAY


def popularity(contacts: Contacts, courses: int) -> Arrays:
    rows, size = contacts.rows, courses + 1
    learners = np.bincount(rows, minlength=size)
    ages = contacts.times.max(initial=0) - contacts.times  # with no time, infinite
    weights = np.where(contacts.taken, 1, VIEW)
    columns: list[Array] = []
    for half_life in HALF_LIVES:
        if np.isfinite(half_life) and not np.isfinite(ages).any():
            columns.append(columns[0])
            continue
        recent = weights * np.exp2(-ages / half_life) if np.isfinite(half_life) else weights
        counts = np.bincount(rows, recent, size)
        logs = np.log(counts + 0.5)
        columns.append(logs - counts @ logs / counts.sum())
    oldest = np.zeros(size)
    np.maximum.at(oldest, rows, ages)
    obscurity = [
        learners == 0,
        (learners > 0) / np.maximum(learners, 1),
        (learners > 0) * np.exp2(-oldest / FOUND_LATELY),
    ]
    return {
        "learners": learners.astype(np.int32),
        "popularity": np.stack(columns, 1).astype(np.float32),
        "obscurity": np.stack(obscurity, 1).astype(np.float32),
    }
