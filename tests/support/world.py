"""The engine without a database: courses with planted vectors, and simulated learners."""

from dataclasses import replace

import numpy as np

from recommender.engine.arrays import DAY, key_hash, unit
from recommender.engine.catalog import Catalog
from recommender.engine.history import ENTRY, KINDS
from recommender.engine.indexing import Entry, fit_space, index
from recommender.engine.knowledge import Knowledge
from recommender.engine.rank import judge, rank
from recommender.engine.request import Learner, Request
from recommender.engine.steering import Steering
from recommender.records import CourseRecord
from recommender.training.log import Log
from recommender.training.train import train

NOW = 1_800_000_000.0


def course(key, **fields):
    """A key such as "docker-3" names the subject."""
    subject, _, number = key.partition("-")
    letters = "".join(chr(ord("k") + int(digit)) for digit in number if digit.isdigit())
    return CourseRecord(
        key, **{"title": f"{subject.title()} {subject[0]}q{letters}", "tags": (subject,)} | fields
    )


def courses(subjects=10, each=30):
    names = ["python", "docker", "baking", "guitar", "finance", "law", "biology", "yoga", "latin", "chess"]
    return [course(f"{name}-{number}") for name in names[:subjects] for number in range(each)]


def vector(key, spread=1.0):
    """Two courses of a subject have a likeness near 1 / (1 + spread²)."""

    def direction(text):
        return unit(np.random.default_rng(abs(key_hash(text))).standard_normal(96))

    return unit(direction(key.partition("-")[0]) + spread * direction(key)).astype(np.float32)


def indexed(records, vectors=None, hosted=False):
    vectors = vectors or {}
    entries = [Entry.of(one, vectors.get(one.key, vector(one.key)), hosted) for one in records]
    return index(entries, fit_space(entries))


def packed(*events):
    """Each is "kind key", or with days before NOW, ("kind key", days). None for days means no time."""
    entries = []
    for number, event in enumerate(events):
        text, days = (event, 1) if isinstance(event, str) else event
        kind, key = text.split()
        entries.append(
            (key_hash(key), -np.inf if days is None else NOW - days * DAY, number, KINDS.index(kind))
        )
    return np.array(entries, ENTRY).tobytes()


def log_of(arrays, histories):
    """`histories` is a list of packed events."""
    sizes = np.array([len(history) for history in histories], int)
    lots = np.array([key_hash(f"learner {number}") for number in range(len(histories))], int)
    return Log.of(Catalog(arrays), b"".join(histories), sizes, lots)


def walks(records, learners, follower, dated=True, length=4, seed=0):
    """Each simulated learner starts anywhere, and mostly goes on to `follower(row)`."""
    random, histories = np.random.default_rng(seed), []
    for _ in range(learners):
        row, day, events = int(random.integers(len(records))), random.uniform(10, 300), []
        for step in range(length):
            events.append((f"completed {records[row].key}", day - step if dated else None))
            row = follower(row) if random.random() < 0.8 else int(random.integers(len(records)))
        histories.append(packed(*events))
    return histories


def trained(records, histories=(), **options):
    arrays = indexed(records, **options)
    return train(arrays, log_of(arrays, histories), {}).arrays


class World:
    def __init__(self, arrays, changes=(), **steering):
        self.knowledge = Knowledge(arrays, changes)
        self.steering = Steering(self.knowledge, steering)

    def request(self, *events, learner=None, **options):
        learner = replace(learner or Learner("ada"), events=packed(*events))
        return Request(learner, NOW, rules=tuple(self.steering.rules), **options)

    def rank(self, *events, k=10, **options):
        return rank(self.knowledge, self.steering, self.request(*events, **options), k).items

    def keys(self, *events, **options):
        return [item.course.key for item in self.rank(*events, **options)]

    def judge(self, key, *events, **options):
        row = self.knowledge.catalog.row_by_key[key]
        return judge(self.knowledge, self.steering, self.request(*events, **options), row)


def subjects(keys):
    return [key.partition("-")[0] for key in keys]
