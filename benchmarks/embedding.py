"""The encoder beside the plain recipe: `encode(batch_size=64)` in float32. Loading is not timed."""

import random
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.filling import Figures
from benchmarks.lists import milliseconds
from recommender.conf import cache_dir, config
from recommender.encoders.loading import load
from recommender.encoders.reference import open_model
from recommender.sources.files import read_courses

TEXTS, WARM_UP_TEXTS = 256, 4


def time_embedding(catalog: Path) -> Figures:
    """Both get the same texts, already cut to the model's window."""
    encoder, plain = load(config().MODEL, cache_dir()), open_model(config().MODEL)
    courses, prefix = read_courses(catalog), encoder.recipe.course_prefix
    texts = [encoder.text_of(course) for course in random.Random(0).sample(courses, min(TEXTS, len(courses)))]
    vectors = []

    def rate(encode: Callable[[list[str]], np.ndarray]) -> float:
        encode(texts[:WARM_UP_TEXTS])
        return len(texts) / milliseconds(lambda: vectors.append(encode(texts))) * 1000

    return {
        "embed": rate(encoder.encode_texts),
        "embed_plain": rate(
            lambda some: plain.encode(some, prompt=prefix, batch_size=64, normalize_embeddings=True)
        ),
        "embed_cosine": float((vectors[0] * vectors[1]).sum(1).mean()),
    }
