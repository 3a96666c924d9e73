"""Finds each course's neighbours, a block of courses at a time, so that no matrix holds all pairs."""

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.arrays import Array, Arrays
from recommender.engine.neighbours import CHANNELS, FLAGS, MANY_TOOK_BOTH, MANY_TOOK_NEXT, to_bytes
from recommender.engine.results import MIN_LEARNERS
from recommender.training.ease import ease
from recommender.training.log import Contacts
from recommender.training.matrices import matrix, row_numbers, shares, strongest, with_values

WIDTH, LARGE_WIDTH, LARGE_CATALOG = 160, 96, 20_000
BLOCK = 500
LONGEST_HISTORY = 300  # a learner's pairs grow with the square of their history
STEPS = 5
STEP_DECAY = 0.6
LENDERS = 10
HEAVY = 0.5
DOUBT = 1.0
PRIOR = {
    "shared": 0.15,
    "cosine": 0.15,
    "ease": 0.15,
    "next": 0.1,
    "soon": 0.2,
    "before": 0.1,
    "borrowed": 0.1,
}
TEXT_PRIOR = 0.2


def neighbours(contacts: Contacts, nearest: csr_array, ordered: bool) -> Arrays:
    courses = nearest.shape[0]
    width = min(WIDTH if courses <= LARGE_CATALOG else LARGE_WIDTH, courses)
    rows = np.arange(courses + 1, dtype=np.int32).clip(max=courses - 1)[:, None].repeat(width, 1)
    ties, priors = np.zeros((courses + 1, width, 8), np.uint8), np.zeros((courses + 1, width), np.uint8)
    evidence = Evidence(contacts, nearest, ordered) if len(contacts) else None
    by_text = shares(nearest * nearest * nearest, 0.5) * TEXT_PRIOR
    for start in range(0, courses, BLOCK):
        block = slice(start, min(start + BLOCK, courses))
        channels = evidence.channels(block) if evidence else {}
        prior = strongest(sum((channels[name] * PRIOR[name] for name in channels), by_text[block]), width)
        if not prior.nnz:
            continue
        sources, targets = row_numbers(prior), prior.indices
        places = start + sources, np.arange(prior.nnz) - prior.indptr[sources]
        rows[places], priors[places] = targets, np.maximum(to_bytes(prior.data), 1)
        for name, channel in channels.items():
            ties[(*places, CHANNELS.index(name))] = to_bytes(_at(channel, sources, targets))
        for flag, takers in evidence.takers(block).items() if evidence else ():
            ties[(*places, FLAGS)] |= (_at(takers, sources, targets) >= MIN_LEARNERS) * np.uint8(flag)
    return {
        "neighbour_rows": rows,
        "neighbour_ties": ties.view(np.uint64)[..., 0],
        "neighbour_priors": priors,
    }


def _at(sparse: csr_array, rows: Array, columns: Array) -> Array:
    sparse.sum_duplicates()  # sorts each row, for a binary search
    return sparse[rows, columns]


class Evidence:
    """What learners did, as sparse matrices."""

    def __init__(self, contacts: Contacts, nearest: csr_array, ordered: bool) -> None:
        contacts = contacts.where(contacts.lengths - contacts.earlier <= LONGEST_HISTORY)
        self.courses = courses = nearest.shape[0]
        shape = contacts.learners[-1] + 1, courses
        weights = contacts.lengths ** (-HEAVY / 2)
        self.met = matrix(weights, contacts.learners, contacts.rows, shape)
        self.met_by = self.met.T.tocsr()
        self.norms = np.sqrt((self.met * self.met).sum(0) + DOUBT)
        taken = contacts.where(contacts.taken)
        self.taken = matrix(np.ones(len(taken)), taken.learners, taken.rows, shape)
        self.taken_by = self.taken.T.tocsr()
        self.whole = {"ease": shares(ease(self.met), 0.2)}
        self.taken_next = csr_array((courses, courses), dtype=np.float32)
        if ordered:
            steps = [self._steps(contacts, weights, step) for step in range(1, STEPS + 1)]
            soon = sum((step * STEP_DECAY**at for at, step in enumerate(steps[1:], 1)), steps[0])
            self.whole["next"], self.whole["soon"] = shares(steps[0], DOUBT), shares(soon, DOUBT)
            self.whole["before"] = shares(soon.T.tocsr(), DOUBT)
            self.taken_next = self._steps(taken, np.ones(len(taken)), 1)
        lenders = strongest(nearest, LENDERS)
        self.lenders = shares(lenders * lenders, 0.1)
        self.lent = strongest(self.whole["soon" if ordered else "ease"], WIDTH)

    def _steps(self, contacts: Contacts, weights: Array, step: int) -> csr_array:
        after = (contacts.earlier >= step).nonzero()[0]
        return matrix(weights[after], contacts.rows[after - step], contacts.rows[after], (self.courses,) * 2)

    def channels(self, block: slice) -> dict[str, csr_array]:
        shared = _without_self(self.met_by[block] @ self.met, block)
        cosine = with_values(shared, shared.data / self.norms[shared.indices])
        cosine = with_values(cosine, (cosine.data / self.norms[block][row_numbers(cosine)]) ** 2)
        return {name: whole[block] for name, whole in self.whole.items()} | {
            "shared": shares(shared, DOUBT),
            "cosine": shares(cosine, 0.05),
            "borrowed": _without_self(self.lenders[block] @ self.lent, block),
        }

    def takers(self, block: slice) -> dict[int, csr_array]:
        return {MANY_TOOK_BOTH: self.taken_by[block] @ self.taken, MANY_TOOK_NEXT: self.taken_next[block]}


def _without_self(sparse: csr_array, block: slice) -> csr_array:
    sparse.data[sparse.indices == row_numbers(sparse) + block.start] = 0
    sparse.eliminate_zeros()
    return sparse
