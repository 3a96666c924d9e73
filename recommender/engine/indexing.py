"""Turns courses into the catalog's arrays, for a snapshot and for the changes laid over one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import orjson

from recommender.engine.arrays import Array, Arrays, best_first, key_hash, unit
from recommender.engine.series import episode_of
from recommender.engine.terms import BUCKETS, RUN, bucket, course_terms, real_title
from recommender.engine.threads import one_thread
from recommender.records import CourseRecord, Level

TERMS = 32
TAGS = 8
KEYWORDS = 16
SUMMARY_LENGTH = 200
DIMENSIONS = 128
LEVELS: dict[str, int] = {"": 0, Level.BEGINNER: 1, Level.INTERMEDIATE: 2, Level.ADVANCED: 3, Level.ALL: 4}
FACTS = np.dtype(
    [
        ("hash", "i8"),
        ("group", "i8"),
        ("episode", "i8"),
        ("language", "i8"),
        ("level", "i1"),
        ("duration", "f8"),
        ("price", "f8"),
        ("published", "f4"),  # days since 1970
        ("tags", "f4"),
        ("active", "?"),
        ("hosted", "?"),
        ("gated", "?"),
        ("embedded", "?"),
    ]
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A course with its text read, which is the slow part and does not depend on other courses."""

    facts: tuple[Any, ...]
    card: dict[str, Any]
    terms: str  # joined by spaces, to save memory
    buckets: Array
    counts: Array
    vector: Array | None

    @classmethod
    def of(cls, course: CourseRecord, vector: Array | None = None, hosted: bool = False) -> Entry:
        counts: dict[int, int] = {}
        names = []
        for term, count in course_terms(course).items():
            if (number := bucket(term)) not in counts:
                names.append(term)
            counts[number] = counts.get(number, 0) + count
        # The vector of a course with no text would tell only how alike two codes look.
        has_text = bool(real_title(course) or course.description or course.curriculum or course.tags)
        facts = (
            key_hash(course.key),
            key_hash(course.group or course.key),
            episode_of(course.title) if real_title(course) else key_hash(course.key) // 2,
            key_hash(course.language) if course.language else 0,
            LEVELS[course.level],
            np.nan if course.duration is None else course.duration,
            np.nan if course.price is None else float(course.price),
            (course.published - date(1970, 1, 1)).days if course.published else np.nan,
            len(_tag_buckets(course.tags)),
            course.active,
            hosted,
            bool(course.prerequisites),
            vector is not None and has_text,
        )
        shown = ("key", "title", "titles", "tags", "level", "language", "duration", "url", "image")
        card = {name: getattr(course, name) for name in (*shown, "prerequisites", "group")}
        card["price"] = None if course.price is None else f"{course.price:.2f}"
        card["summary"] = course.description[:SUMMARY_LENGTH]
        buckets, tallies = np.array(list(counts), np.uint16), np.array(list(counts.values()), np.float32)
        return cls(facts, card, " ".join(names), buckets, tallies, vector)


def _tag_buckets(tags: Sequence[str]) -> list[int]:
    return list(dict.fromkeys(bucket(tag.casefold()) for tag in tags))[:TAGS]


def fit_space(entries: Sequence[Entry]) -> Arrays:
    """What is rare in this catalog's words, and the directions in which its vectors differ."""
    courses_with = np.zeros(BUCKETS, np.float32)
    for entry in entries:
        courses_with[entry.buckets] += 1
    idf = np.log((len(entries) + 2) / (courses_with + 1))
    if len(entries) > 200:
        idf[courses_with == 1] /= 2  # or the terms that match nothing would crowd out the rest
    vectors = np.array([entry.vector for entry in entries if entry.vector is not None], np.float32)
    if not len(vectors):
        return {"idf": idf, "centre": np.zeros(1, np.float32), "axes": np.zeros((1, 1), np.float32)}
    centre = vectors.sum(0) / np.float32(len(vectors) + 1)
    vectors -= centre
    with one_thread():
        axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    return {"idf": idf, "centre": centre, "axes": np.ascontiguousarray(axes)}


def weigh_terms(buckets: Array, counts: Array, idf: Array) -> tuple[Array, Array]:
    """The positions of the heaviest terms, and their weights as a unit vector."""
    weights = (1 + np.log(counts)) * idf.take(buckets)
    kept = best_first(weights)[:TERMS]
    return kept, unit(weights[kept])


def index(entries: Sequence[Entry], space: Arrays) -> Arrays:
    size = len(entries)
    term_buckets, term_weights = np.zeros((size, TERMS), np.uint16), np.zeros((size, TERMS), np.float32)
    tag_buckets = np.zeros((size, TAGS), np.uint16)
    cards, tagged = [], []
    for row, entry in enumerate(entries):
        kept, weights = weigh_terms(entry.buckets, entry.counts, space["idf"])
        term_buckets[row, : len(kept)], term_weights[row, : len(kept)] = entry.buckets[kept], weights
        buckets = _tag_buckets(entry.card["tags"])
        tag_buckets[row, : len(buckets)] = buckets
        tagged += [(key_hash(tag.casefold()), row) for tag in entry.card["tags"]]
        names = entry.terms.split(" ")
        keywords = [names[at] for at in kept[:KEYWORDS].tolist() if not RUN.match(names[at])]
        cards.append(orjson.dumps(entry.card | {"keywords": keywords}))

    facts = np.array([entry.facts for entry in entries], FACTS)
    vectors = np.zeros((size, space["axes"].shape[1]), np.float32)
    if facts["embedded"].any():
        raw = np.array([entries[row].vector for row in facts["embedded"].nonzero()[0].tolist()], np.float32)
        with one_thread():
            vectors[facts["embedded"]] = unit(raw - space["centre"]) @ space["axes"]
    return space | {
        "facts": facts,
        "vectors": vectors,
        "term_buckets": term_buckets,
        "term_weights": term_weights,
        "tag_buckets": tag_buckets,
        "tag_weights": (tag_buckets > 0).astype(np.float32),
        "tagged": np.array(tagged, np.int64).reshape(-1, 2),
        "keys": np.frombuffer(orjson.dumps([entry.card["key"] for entry in entries]), np.uint8),
        "cards": np.frombuffer(b"".join(cards), np.uint8),
        "card_starts": np.cumsum([0, *map(len, cards)]),
    }
