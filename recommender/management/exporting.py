"""Many learners' lists as rows, made by several processes from one edition."""

import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import batched

from django.db import connections

from recommender.services import serving
from recommender.services.recommend import recommend_for_all
from recommender.sources.host import viewers_for_keys
from recommender.wording import sentence

HEADER = ("learner", "rank", "course", "score", "reason")
BATCH = 250
SHARED_FROM = 4  # batches
Row = tuple[str, int, str, str, str]

_edition: serving.Edition  # forked processes inherit it


def rows_by_learner(keys: list[str], k: int, processes: int) -> Iterator[list[Row]]:
    global _edition
    _edition = serving.reload()
    batches, work = list(batched(keys, BATCH, strict=False)), partial(_rows, k=k)
    if processes < 2 or len(batches) < SHARED_FROM or any(one.in_atomic_block for one in connections.all()):
        yield from (rows for batch in batches for rows in work(batch))
        return
    connections.close_all()  # a connection cannot be shared
    with ProcessPoolExecutor(processes, multiprocessing.get_context("fork")) as pool:
        yield from (rows for done in pool.map(work, batches) for rows in done)


def _rows(keys: Sequence[str], k: int) -> list[list[Row]]:
    lists = recommend_for_all(_edition, list(viewers_for_keys(keys)), k)
    return [
        [
            (key, at, item.course.key, f"{item.score:.4f}", sentence(item.reason))
            for at, item in enumerate(items, 1)
        ]
        for key, items in zip(keys, lists, strict=True)
    ]
