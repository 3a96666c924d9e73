"""Whether learners' topics narrow or widen: their courses of the last 90 days, beside their earlier ones.

A day's result holds, for "wider", "steady" and "narrower", the number of `learners`, how many `returned`,
and how many courses they `started` in those days and `completed`.
"""

from collections import Counter
from datetime import date, timedelta

import numpy as np
from django.db.models.functions import MD5

from recommender.engine.arrays import DAY
from recommender.engine.catalog import Catalog
from recommender.engine.history import COMPLETED, ENROLLED, Events, unpack
from recommender.models import DailyQuality, Profile
from recommender.services.analytics.variety import spread
from recommender.services.tracking.receipts import today

WINDOW_DAYS = 90
RETURN_DAYS = 30
NOTICEABLE = 0.1  # of spread
SAMPLED_LEARNERS = 10_000
COMPARED = 30  # of each period's courses, the latest


def measure_breadth(catalog: Catalog) -> None:
    """For today, and for each recent Monday that has no result, so that a new site sees a trend at once."""
    now = today()
    mondays = {now - timedelta(ago) for ago in range(now.weekday(), WINDOW_DAYS, 7)}
    known = DailyQuality.objects.filter(day__in=mondays, breadth__isnull=False).values_list("day", flat=True)
    results: dict[date, dict[str, Counter[str]]] = {day: {} for day in {now, *mondays.difference(known)}}
    sample = Profile.objects.filter(personalised=True).order_by(MD5("learner")).values("pk")
    profiles = Profile.objects.filter(pk__in=sample[:SAMPLED_LEARNERS])
    for history, unseen in profiles.values_list("history", "unseen"):
        events = unpack(bytes(history) + bytes(unseen), catalog)
        for day, result in results.items():
            if outcome := _outcome(catalog, events, end=((day - date(1970, 1, 1)).days + 1) * DAY):
                result.setdefault(outcome[0], Counter()).update(outcome[1])
    for day, result in results.items():
        if result:
            DailyQuality.objects.update_or_create(day=day, defaults={"breadth": result})


def _outcome(catalog: Catalog, events: Events, end: float) -> tuple[str, dict[str, int]] | None:
    """None for a learner with fewer than two courses in either period."""
    start = end - WINDOW_DAYS * DAY
    if not len(events.time) or not events.time[0] < start <= events.time[-1]:
        return None
    past = events.time < end
    taken = past & ((events.kind == ENROLLED) | (events.kind == COMPLETED))
    earlier = dict.fromkeys(events.subject[taken & (events.time < start)].tolist())
    recent = [row for row in dict.fromkeys(events.subject[taken].tolist()) if row not in earlier]
    if min(len(earlier), len(recent)) < 2:
        return None
    periods = (np.array(list(rows)[-COMPARED:]) for rows in (earlier, recent))
    before, after = (spread(catalog.likeness(rows, rows)) for rows in periods)
    trend = "steady" if abs(after - before) < NOTICEABLE else "wider" if after > before else "narrower"
    completed = set(events.subject[past & (events.kind == COMPLETED)].tolist())
    return trend, {
        "learners": 1,
        "returned": int(events.time[past][-1] >= end - RETURN_DAYS * DAY),
        "started": len(recent),
        "completed": len(completed.intersection(recent)),
    }
