"""Helpers for sparse matrices with a row for each course."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.arrays import Array, top


def matrix(values: Array, rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    """Repeated places add up."""
    return csr_array((values.astype(np.float32), (rows.astype(np.int32), columns.astype(np.int32))), shape)


def row_numbers(sparse: csr_array) -> Array:
    return np.arange(sparse.shape[0], dtype=np.int32).repeat(np.diff(sparse.indptr))


def with_values(sparse: csr_array, values: Array) -> csr_array:
    return csr_array((values.astype(np.float32), sparse.indices, sparse.indptr), sparse.shape)


def shares(sparse: csr_array, doubt: float) -> csr_array:
    """Each value's share of its row. `doubt` joins the sum, so that thin evidence makes weak ties."""
    return with_values(sparse, sparse.data / (sparse.sum(1) + doubt).repeat(np.diff(sparse.indptr)))


def strongest(sparse: csr_array, width: int) -> csr_array:
    """The highest values of each row."""
    kept = np.zeros(sparse.nnz, bool)
    for start, end in pairwise(sparse.indptr.tolist()):
        kept[start + top(sparse.data[start:end], width)] = True
    return matrix(sparse.data[kept], row_numbers(sparse)[kept], sparse.indices[kept], sparse.shape)


def highest(dense: Array, width: int) -> tuple[Array, Array, Array]:
    """The highest positive values of each row, with their rows and columns."""
    width = min(width, dense.shape[1])
    columns = dense.argpartition(-width, 1)[:, -width:]
    values = np.take_along_axis(dense, columns, 1)
    positive = values > 0
    return values[positive], positive.nonzero()[0], columns[positive]
