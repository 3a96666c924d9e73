from collections.abc import Iterator, Sequence
from typing import TypeVar

from tqdm import tqdm

Row = TypeVar("Row")
BATCH = 2_000


def in_batches(rows: Sequence[Row], label: str) -> Iterator[Sequence[Row]]:
    """Slices of the rows, under a progress bar."""
    with tqdm(desc=label, total=len(rows), unit=" rows", disable=not rows) as bar:
        for start in range(0, len(rows), BATCH):
            yield (batch := rows[start : start + BATCH])
            bar.update(len(batch))
