"""EASE: a ridge regression of each course on all others, which tells a direct tie from a borrowed one."""

import numpy as np
from scipy.linalg import inv
from scipy.sparse import csr_array

from recommender.engine.arrays import best_first
from recommender.training.matrices import highest, matrix

HEAD = 5_000  # it needs a dense inverse, so it covers only this many of the most taken courses
KEPT = 200
RIDGE = 10.0
BLOCK = 500


def ease(taken: csr_array) -> csr_array:
    """`taken` is learners × courses."""
    courses = taken.shape[1]
    mass = (taken * taken).sum(0)
    head = np.sort(best_first(mass)[: min(HEAD, np.count_nonzero(mass))])
    by_course = taken.T.tocsr()[head]
    by_learner = by_course.T.tocsr()
    gram = np.empty((len(head), len(head)), np.float32)
    for start in range(0, len(head), BLOCK):
        gram[start : start + BLOCK] = (by_course[start : start + BLOCK] @ by_learner).toarray()
    gram[np.diag_indices_from(gram)] += RIDGE * np.sqrt(mass @ mass / mass.sum())
    weights = inv(gram.T, overwrite_a=True, check_finite=False).T
    weights /= -weights.diagonal().copy()
    values, rows, columns = highest(weights, KEPT)
    return matrix(values, head[rows], head[columns], (courses, courses))
