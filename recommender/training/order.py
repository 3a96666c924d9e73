"""Whether the order of a learner's events tells anything."""

import numpy as np

from recommender.training.log import Contacts

EVIDENCE = 300  # steps between courses that were seen more than once
SHUFFLED, SORTED = 0.53, 0.98


def is_ordered(contacts: Contacts) -> bool:
    """With no times the order is the file's, which may be shuffled, or sorted by course.

    Two learners who step between the same two courses then go the same way half of the time, or always.
    """
    after = (contacts.earlier > 0).nonzero()[0]
    if 2 * np.count_nonzero(contacts.times[after] > contacts.times[after - 1]) > len(after):
        return True
    first, second = contacts.rows[after - 1].astype(np.int64), contacts.rows[after]
    pairs = np.minimum(first, second) << 32 | np.maximum(first, second)
    _, pair, steps = np.unique(pairs, return_inverse=True, return_counts=True)
    up, steps = np.bincount(pair, first < second)[steps > 1], steps[steps > 1]
    if steps.sum() < EVIDENCE:
        return True
    down = steps - up
    agreement = ((up * (up - 1) + down * (down - 1)) / (steps - 1)).sum() / steps.sum()
    return bool(SHUFFLED < agreement < SORTED)
