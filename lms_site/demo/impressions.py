"""Simulated visits for the sample data, so that the dashboard has something to show.

Each visit gets the list that the learner's history up to then would be given. Only the clicks are made up.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import numpy as np

from recommender.engine.arrays import DAY, key_hash
from recommender.engine.history import ENROLLED, ENTRY
from recommender.engine.rank import rank
from recommender.engine.request import Learner, Request
from recommender.models import DailyCount, DailyQuality, Impression, ShownCourse, Status
from recommender.models.impressions import BITS
from recommender.models.lookup import learners
from recommender.services import serving
from recommender.services.analytics.rolling import SIMULATED, roll_up
from recommender.services.tracking import Surface

DAYS = 90
IDLE_VISITS = 3  # for each learner, besides the one before each enrolment
LEAD = 1800  # seconds from a visit to its enrolment
TOP_CLICK_RATE = 0.15


def simulate_impressions(keys: list[str], now: datetime) -> None:
    edition, random = serving.reload(), Random(0)
    Status.put(SIMULATED)
    cards = [card for learner in learners(keys) for card in visits(edition, learner, now.timestamp(), random)]
    Impression.objects.bulk_create(cards, batch_size=2000, ignore_conflicts=True)
    roll_up()


def remove_impressions() -> None:
    """The roll-ups cannot tell the simulated from the real, and all were of the sample courses."""
    if Status.read(SIMULATED):
        for table in (Impression, DailyCount, DailyQuality, ShownCourse):
            table._default_manager.all().delete()
        Status.clear(SIMULATED)


def visits(edition: serving.Edition, learner: Learner, now: float, random: Random) -> Iterator[Impression]:
    events = np.frombuffer(learner.events, ENTRY)
    aims = {float(event["time"]) - LEAD: event["course"] for event in events[events["kind"] == ENROLLED]}
    aims |= {now - random.uniform(0, DAYS * DAY): None for _ in range(IDLE_VISITS)}
    for time, aim in sorted(aims.items()):
        if time < now - DAYS * DAY:
            continue
        then = replace(learner, events=events[events["time"] < time].tobytes())
        request = Request(then, time, access=lambda keys: dict.fromkeys(keys or (), True))
        items = rank(edition.knowledge, edition.steering, request, random.choice((4, 8, 8))).items
        moment = datetime.fromtimestamp(time, UTC)
        for position, item in enumerate(items, 1):
            clicked = key_hash(item.course.key) == aim or random.random() < TOP_CLICK_RATE / position
            yield Impression(
                day=moment.date(),
                time=moment,
                identity=key_hash(f"{learner.key} {item.course.key}"),
                listing=key_hash(f"{learner.key} {time}"),
                learner=learner.key,
                course=item.course.key,
                surface=Surface.FOR_YOU,
                reason=item.reason.kind,
                position=position,
                clicked=bool(clicked),
                uncounted=BITS["shown"] | (BITS["clicked"] if clicked else 0),
            )
