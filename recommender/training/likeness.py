"""Each course's nearest courses by text. They depend on no event, so one search serves a whole training."""

import numpy as np
from scipy.sparse import csr_array, vstack

from recommender.engine.arrays import Arrays
from recommender.engine.catalog import TERMS_TO_VECTORS
from recommender.engine.terms import BUCKETS
from recommender.training.matrices import highest, matrix, strongest

NEAREST = 40
NEAREST_BY_TERMS = 15
BLOCK_CELLS = 2**23
COMMON_TERM = 2_000  # courses; such a term costs much and tells little


def nearest_by_text(index: Arrays) -> csr_array:
    vectors, embedded = index["vectors"], index["facts"]["embedded"]
    courses = len(vectors)
    buckets, weights = index["term_buckets"], index["term_weights"]
    telling = (weights > 0) & (np.bincount(buckets.ravel(), minlength=BUCKETS)[buckets] < COMMON_TERM)
    terms = matrix(weights[telling], telling.nonzero()[0], buckets[telling], (courses, BUCKETS))
    by_term = terms.T.tocsr()
    blocks, step = [], max(BLOCK_CELLS // courses, 1)
    for start in range(0, courses, step):
        block = slice(start, start + step)
        width = NEAREST_BY_TERMS if embedded[block].all() else NEAREST
        nearest = strongest(terms[block] @ by_term * TERMS_TO_VECTORS, width + 1).minimum(1)
        if embedded[block].any():
            by_vector = matrix(*highest(vectors[block] @ vectors.T, NEAREST + 1), nearest.shape)
            nearest = nearest.maximum(by_vector)
        blocks.append(nearest)
    nearest = vstack(blocks, "csr")
    nearest.setdiag(0)
    nearest.eliminate_zeros()
    return nearest
