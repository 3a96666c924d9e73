"""Keeps BLAS to one thread while the engine works, and leaves it as it was for the host.

Its threads spin while they wait for each other. On a busy machine that makes small products a hundred
times slower, and their number changes the last digits of a result.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import LibController, ThreadpoolController


@cache
def _libraries() -> list[LibController]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def one_thread() -> Iterator[None]:
    """`threadpool_limits` does the same, at several times the cost."""
    before = [(library, threads) for library in _libraries() if (threads := library.get_num_threads()) != 1]
    for library, _ in before:
        library.set_num_threads(1)
    try:
        yield
    finally:
        for library, threads in before:
            library.set_num_threads(threads)
