"""The catalog's topics: clusters of like courses, named by what their courses share."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Array, best_first, unit
from recommender.engine.catalog import Catalog
from recommender.engine.results import Card
from recommender.engine.taste import WISH_COURSES
from recommender.engine.terms import RUN, WORD, words

SAMPLE = 3_000  # the most courses that are clustered, whatever the catalog's size
MOST_TOPICS = 30
ROUNDS = 15
TERM_WIDTH = 512
TITLE_WINDOW = 100
TAG_SHARE = 0.2  # of a cluster, that a tag must be on to name it
WORD_SHARE = 0.1
SECOND_NAME = 0.5  # how well a second name must fit, against the first


class Topic(NamedTuple):
    name: str
    courses: list[str]  # keys, best first


def sample(rows: Array) -> Array:
    return np.sort(np.random.default_rng(0).permutation(rows)[:SAMPLE])


class Clusters:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        rows = catalog.active.nonzero()[0]
        # Fitted to the snapshot's courses, so that one new course does not redraw every topic.
        if 2 * np.count_nonzero(rows < catalog.indexed) > len(rows):
            rows = rows[rows < catalog.indexed]
        self.by_vectors = 2 * np.count_nonzero(catalog.embedded[rows]) > len(rows)
        _, points = self._placed(sample(rows))
        self.centres = _k_means(points, min(math.isqrt(3 * len(points)), MOST_TOPICS))

    def topics(self, rows: Array) -> list[Topic]:
        """The largest first. Names and courses come from these rows alone."""
        rows, points = self._placed(rows)
        if not len(rows) or not len(self.centres):
            return []
        likeness = points @ self.centres.T
        order = best_first(likeness.max(1))
        rows, homes = rows[order], likeness.argmax(1)[order]
        groups = [rows[homes == home] for home in best_first(np.bincount(homes))]
        return _named([[self.catalog.card(row) for row in group[:WISH_COURSES].tolist()] for group in groups])

    def _placed(self, rows: Array) -> tuple[Array, Array]:
        """The rows that have a vector (or else any terms), and those as unit vectors."""
        if self.by_vectors:
            points = self.catalog.vectors.take(rows, 0)
        else:
            bags, points = self.catalog.terms, np.zeros((len(rows), TERM_WIDTH), np.float32)
            places = np.arange(len(rows))[:, None], bags.buckets.take(rows, 0) % TERM_WIDTH
            np.add.at(points, places, bags.weights.take(rows, 0))
        known = points.any(1)
        return rows[known], unit(points[known])


def _k_means(points: Array, count: int) -> Array:
    """On the sphere, from a greedy k-means++ start."""
    if not count:
        return points
    random = np.random.default_rng(0)
    starts, distance = [], np.full(len(points), 2.0)
    for _ in range(count):
        tried = random.choice(len(points), 8, p=distance / distance.sum())
        left = np.minimum(distance, (1 - points[tried] @ points.T).clip(1e-6))
        best = left.sum(1).argmin()
        starts.append(tried[best])
        distance = left[best]
    centres = points[starts]
    for _ in range(ROUNDS):
        homes = (points @ centres.T).argmax(1)
        centres = unit(np.eye(count, dtype=np.float32)[homes].T @ points)
    return centres


def _named(groups: list[list[Card]]) -> list[Topic]:
    """Groups whose names start alike become one topic."""
    tags = [[_by_case(card.tags) for card in group] for group in groups]
    subjects = [[_subjects(card) for card in group] for group in groups]
    tag_totals, word_totals = (
        Counter(name for group in kind for names in group for name in names) for kind in (tags, subjects)
    )
    members: dict[str, list[tuple[tuple[bool, int], str]]] = {}
    titles: dict[str, str] = {}
    for group, own_tags, own_words in zip(groups, tags, subjects, strict=True):
        least = min(2, len(group))
        if 2 * sum(map(bool, own_tags)) >= len(group):
            labels, names = own_tags, _best(own_tags, tag_totals, max(least, TAG_SHARE * len(group)))
        else:
            labels, names = own_words, _best(own_words, word_totals, max(least, WORD_SHARE * len(group)))
        if names:
            first = names[0].casefold()
            found = members.setdefault(titles.setdefault(first, ", ".join(names)), [])
            found += [((first not in labels[at], at), card.key) for at, card in enumerate(group)]
    # The courses that bear the name come first, and merged groups take turns.
    return [
        Topic(name, [key for _, key in sorted(found, key=itemgetter(0))[:WISH_COURSES]])
        for name, found in members.items()
    ]


def _best(labels: list[dict[str, str]], totals: Counter[str], least: float) -> list[str]:
    """One or two names that are common in this group and rare outside it."""
    counts = Counter(name for names in labels for name in names)
    fits = {
        name: count**2 / totals[name] ** 0.5 * (len(name) if RUN.match(name) else 2)
        for name, count in counts.items()
        if count >= least
    }
    if not fits:
        return []
    first, *rest = sorted(fits, key=fits.__getitem__, reverse=True)
    seconds = (name for name in rest if fits[name] >= SECOND_NAME * fits[first] and not _overlap(name, first))
    spelled = {name: spelling for names in reversed(labels) for name, spelling in names.items()}
    return [spelled[name] for name in (first, *islice(seconds, 1))]


def _overlap(name: str, other: str) -> bool:
    return name in other or other in name or bool(RUN.match(name) and set(name) & set(other))


def _subjects(card: Card) -> dict[str, str]:
    """The title's words, or else the key words. Without spaces, any two to four characters may be one."""
    title = card.title[:TITLE_WINDOW] if card.title != card.key else " ".join(card.keywords)
    spelled = _by_case(WORD.findall(title))
    found = [spelled.get(word, word) for word in words(title, card.language)]
    found += [
        run[at : at + size] for run in RUN.findall(title) for at in range(len(run)) for size in (2, 3, 4)
    ]
    return _by_case(name for name in found if len(name) > 1)


def _by_case(names: Iterable[str]) -> dict[str, str]:
    return {name.casefold(): name for name in names}
