"""The encoder beside the plain recipe: `python -m benchmarks.embedding COURSES.csv [COUNT]`."""

import argparse
import csv
import os
import random
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import django
import numpy as np

from recommender.conf import cache_dir, config
from recommender.encoders.loading import load
from recommender.encoders.reference import open_model

WARM_UP_TEXTS = 4


class Rate(NamedTuple):
    per_second: float
    per_cpu_second: float  # steadier on a busy machine


class Comparison(NamedTuple):
    product: Rate
    plain: Rate
    cosine: float  # the mean, between the two vectors of a text

    @property
    def speed_up(self) -> float:
        return self.product.per_second / self.plain.per_second

    @property
    def cpu_speed_up(self) -> float:
        return self.product.per_cpu_second / self.plain.per_cpu_second


def compare(texts: Sequence[str], model: str | None = None) -> Comparison:
    """The plain recipe is `encode(batch_size=64)` in float32, at the model's window. Loading is untimed."""
    name = model or config().MODEL
    encoder, plain = load(name, cache_dir()), open_model(name)
    prefix = encoder.recipe.course_prefix
    ours, our_rate = _timed(encoder.encode_texts, texts)
    theirs, their_rate = _timed(
        lambda some: plain.encode(list(some), prompt=prefix, batch_size=64, normalize_embeddings=True), texts
    )
    return Comparison(our_rate, their_rate, float((ours * theirs).sum(axis=1).mean()))


def _timed(encode: Callable[[Sequence[str]], np.ndarray], texts: Sequence[str]) -> tuple[np.ndarray, Rate]:
    encode(texts[:WARM_UP_TEXTS])
    wall, cpu = time.perf_counter(), time.process_time()
    vectors = encode(texts)
    return vectors, Rate(len(texts) / (time.perf_counter() - wall), len(texts) / (time.process_time() - cpu))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("courses", type=argparse.FileType(encoding="utf-8-sig"))
    parser.add_argument("count", type=int, nargs="?", default=256)
    arguments = parser.parse_args()
    columns = ("title", "tags", "level", "language", "description", "curriculum")
    texts = ["\n".join(filter(None, map(row.get, columns))) for row in csv.DictReader(arguments.courses)]
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lms_site.settings")
    django.setup()
    result = compare(random.Random(0).sample(texts, min(arguments.count, len(texts))))
    for label, rate in ("product", result.product), ("plain", result.plain):
        print(f"{label:8}{rate.per_second:8.1f} texts/s{rate.per_cpu_second:8.1f} per CPU second")
    print(
        f"{result.speed_up:.2f}x by the clock, {result.cpu_speed_up:.2f}x by CPU; cosine {result.cosine:.3f}"
    )


if __name__ == "__main__":
    main()
