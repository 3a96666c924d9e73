"""Keeps BLAS to one thread while the engine works, and leaves it as it was for the host.

Its threads spin while they wait for each other. On a busy machine that makes small products a hundred
times slower, and their number changes the last digits of a result.
"""

from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController


@cache
def _numpy_blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def one_thread() -> AbstractContextManager[object]:
    return _numpy_blas().limit(limits=1)
