"""Simulated learners. Each follows a few subjects for a year, mostly from the easy courses to the hard."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from random import Random

from recommender.records import CourseRecord, EventRecord, Kind, Level

# Subjects (a course's first tag) that go together, the main one first, and how common each mix is.
CAREERS = {
    ("Python", "Data analysis", "Machine learning"): 6,
    ("Python", "Computer science", "Databases"): 4,
    ("DevOps", "Cloud", "Python"): 6,
    ("Security", "Cloud", "DevOps"): 2,
    ("Web development", "Design", "Databases"): 4,
    ("Data analysis", "Databases", "Finance"): 3,
    ("Machine learning", "Mathematics", "Python"): 3,
    ("Management", "Communication", "Finance"): 4,
    ("Marketing", "Design", "Communication"): 3,
    ("Design", "Photography", "Web development"): 2,
    ("Finance", "Management", "Data analysis"): 2,
    ("Science", "Mathematics", "Health"): 2,
    ("Languages", "Humanities", "Communication"): 2,
}
HOBBIES = ["Music", "Photography", "Languages", "Health", "Humanities", "Science"]
LANGUAGES = {"en": 80, "es": 7, "de": 4, "fr": 3, "pt": 3, "zh": 3}
RUNGS: dict[str, int] = {Level.INTERMEDIATE: 1, Level.ADVANCED: 2}
LIKING_BY_STEP = {-2: 0.03, -1: 0.15, 0: 0.6, 1: 1.5, 2: 0.2, 3: 0.02}  # rungs up from the best so far


def simulate(
    courses: Sequence[CourseRecord], learners: Sequence[str], now: datetime
) -> Iterator[EventRecord]:
    """The same arguments give the same events."""
    random = Random(0)
    appeal = {course.key: random.lognormvariate(0, 0.5) * (1 if course.price else 1.5) for course in courses}
    for learner in learners:
        journey = Journey(learner, courses, appeal, random)
        yield from (event for event in journey.events(now) if event.time and event.time <= now)


class Journey:
    def __init__(
        self, learner: str, courses: Sequence[CourseRecord], appeal: dict[str, float], random: Random
    ) -> None:
        self.learner, self.appeal, self.random = learner, appeal, random
        [career] = random.choices(list(CAREERS), list(CAREERS.values()))
        self.interests = dict(zip(career[: random.randint(1, 3)], (5, 3, 2), strict=False))
        if random.random() < 0.4:
            self.interests.setdefault(random.choice(HOBBIES), 2)
        [self.language] = random.choices(list(LANGUAGES), list(LANGUAGES.values()))
        self.choices = [course for course in courses if course.language in ("en", self.language)]
        self.completed: list[CourseRecord] = []

    def events(self, now: datetime) -> Iterator[EventRecord]:
        time = now - self.days(1, 365)
        for _ in range(2 + int(self.random.expovariate(1 / 9))):
            [subject] = self.random.choices(list(self.interests), list(self.interests.values()))
            on_offer = [course for course in self.choices if self.can_take(course, subject, time)]
            if not on_offer:
                continue
            weights = [self.liking(course) for course in on_offer]
            course, *glanced = self.random.choices(on_offer, weights, k=self.random.randint(1, 3))
            for viewed in [*glanced, course]:
                time += self.days(0.001, 0.004)
                yield EventRecord(self.learner, viewed.key, Kind.VIEWED, time)
            yield from self.take(course, time + timedelta(minutes=1))
            time += self.days(15, 40)

    def take(self, course: CourseRecord, time: datetime) -> Iterator[EventRecord]:
        taken = course.group or course.key
        self.choices = [other for other in self.choices if (other.group or other.key) != taken]
        yield EventRecord(self.learner, course.key, Kind.ENROLLED, time)
        luck = self.random.random()
        if luck < 0.72:
            self.completed.append(course)
            yield EventRecord(self.learner, course.key, Kind.COMPLETED, time + self.days(2, 14))
        elif luck < 0.8:
            yield EventRecord(self.learner, course.key, Kind.DROPPED, time + self.days(1, 7))

    def can_take(self, course: CourseRecord, subject: str, time: datetime) -> bool:
        return (
            course.tags[0] == subject
            and (course.published is None or course.published <= time.date())
            and set(course.prerequisites) <= {done.key for done in self.completed}
        )

    def liking(self, course: CourseRecord) -> float:
        same_subject = [done for done in self.completed if done.tags[0] == course.tags[0]]
        reached = max((RUNGS.get(done.level, 0) for done in same_subject), default=-1)
        liking = self.appeal[course.key] * LIKING_BY_STEP[RUNGS.get(course.level, 0) - reached]
        if any((done.tags, done.level) == (course.tags, course.level) for done in same_subject):
            return liking * 0.05  # the same ground again
        for done in self.completed[-2:]:
            liking *= 1 + 1.5 * len(set(done.tags) & set(course.tags[1:]))
        return liking * (5 if course.prerequisites else 1) * (1 if course.language == "en" else 6)

    def days(self, least: float, most: float) -> timedelta:
        return timedelta(seconds=round(self.random.uniform(least, most) * 86_400))
