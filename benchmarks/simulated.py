"""Simulated courses and events: clustered vectors, skewed popularity, and learners with two interests."""

import csv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.models import WIDTH
from recommender.engine.arrays import Array, unit

WORDS = 30_000
YEAR = 365 * 86_400
START = np.datetime64("2024-01-01T00:00:00")
LEARNERS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Simulation:
    courses: int
    learners: int
    events_each: int

    @cached_property
    def subjects(self) -> Array:
        return np.random.default_rng(0).permutation(self.courses) % int(self.courses**0.5)

    def vectors(self) -> Array:
        random = np.random.default_rng(1)
        centres = unit(random.standard_normal((self.subjects.max() + 1, WIDTH), np.float32))
        # Real vectors vary in few directions, and so do these.
        spread = random.standard_normal((self.courses, WIDTH), np.float32) / np.sqrt(np.arange(WIDTH) + 8)
        return unit(unit(centres / np.sqrt(np.arange(WIDTH) + 8))[self.subjects] + unit(spread))

    def write_courses(self, path: Path) -> None:
        random = np.random.default_rng(2)
        words = np.array(["".join(word) for word in random.choice(list("abcdefghiklmnoprstu"), (WORDS, 7))])
        with path.open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["key", "title", "description", "tags", "level", "language", "duration", "url"])
            for row, subject in enumerate(self.subjects.tolist()):
                own, common = (
                    words[subject * 50 + random.integers(50, size=25)],
                    words[random.zipf(1.2, 60) % WORDS],
                )
                title, text = " ".join([*own[:3], common[0]]).title(), " ".join([*own[5:], *common])
                tags = f"{words[subject]}|{own[3]}|{own[4]}"
                level = random.choice(["beginner", "intermediate", "advanced"])
                language = "en" if random.random() < 0.9 else "es"
                writer.writerow([f"c{row}", title, text, tags, level, language, row % 20 + 1, f"/c/{row}/"])

    def write_events(self, path: Path) -> None:
        random = np.random.default_rng(3)
        by_subject, sizes = self.subjects.argsort(kind="stable"), np.bincount(self.subjects)
        starts = sizes.cumsum() - sizes
        with path.open("w") as file:
            file.write("learner,course,kind,time\n")
            for first in range(0, self.learners, LEARNERS_AT_ONCE):
                count = min(LEARNERS_AT_ONCE, self.learners - first)
                who = np.arange(count).repeat(random.geometric(1 / self.events_each, count))
                interests = (random.random((count, 2)) ** 2 * len(sizes)).astype(int)
                subjects = interests[who, (random.random(len(who)) < 0.3).astype(int)]
                rows = by_subject[
                    starts[subjects] + (random.random(len(who)) ** 3 * sizes[subjects]).astype(int)
                ]
                kinds = random.choice(["viewed", "enrolled", "completed"], len(who), p=[0.4, 0.4, 0.2])
                times = (
                    START + random.integers(YEAR, size=count)[who] + random.integers(YEAR // 2, size=len(who))
                )
                lines = zip(
                    (who + first).tolist(),
                    rows.tolist(),
                    kinds.tolist(),
                    times.astype(str).tolist(),
                    strict=True,
                )
                file.writelines("u{},c{},{},{}Z\n".format(*line) for line in lines)


SIZES = {
    "small": Simulation(500, 1_000, 10),
    "medium": Simulation(3_300, 90_000, 12),
    "large": Simulation(100_000, 1_000_000, 10),
}
