from collections.abc import Iterator, Sequence
from itertools import batched

from tqdm import tqdm

BATCH = 2_000


def in_batches[Row](rows: Sequence[Row], label: str) -> Iterator[Sequence[Row]]:
    """Slices of the rows, under a progress bar."""
    with tqdm(desc=label, total=len(rows), unit=" rows", disable=not rows) as bar:
        for batch in batched(rows, BATCH, strict=False):
            yield batch
            bar.update(len(batch))
