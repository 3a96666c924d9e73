"""The periodic roll-up. Every step may run twice, or be cut short."""

import time
from datetime import date, timedelta

from django.db.models import Max

from recommender.conf import config
from recommender.models import Event, Impression, Status, impression_log
from recommender.services import experiments, serving
from recommender.services.analytics.breadth import measure_breadth
from recommender.services.analytics.variety import measure_variety, note_never_shown
from recommender.services.tracking.receipts import today

ROLLED_UP = "roll_up"
DUE = "roll_up:due"
SIMULATED = "roll_up:simulated"  # whoever makes up impressions leaves this note, and the dashboard says so
CREDIT_WINDOW = timedelta(days=7)  # an enrolment this soon after a card was seen came from that card
BATCH = 20_000
REST = 20  # times as long as a roll-up took: a small site has one each minute, and a large one each hour
LONGEST_REST = 3600


def is_due() -> bool:
    due = Status.read(DUE)
    return due is None or due.value["at"] <= time.time()


def roll_up() -> None:
    started = time.time()
    Status.put(DUE, at=started + LONGEST_REST)
    marks = _credit()
    while impression_log.count(BATCH) == BATCH:
        pass
    oldest = today() - timedelta(config().IMPRESSION_DAYS)
    _delete_before(oldest)
    experiments.update_tallies()
    catalog = serving.reload().knowledge.catalog
    measure_variety(catalog, oldest)
    measure_breadth(catalog)
    note_never_shown()
    Status.put(ROLLED_UP, marks=marks)
    Status.put(DUE, at=started + min(REST * (time.time() - started), LONGEST_REST))


def _credit() -> dict[str, int]:
    """Ids commit out of order and impressions come late, so events are read again for a day or two.

    Returns, for the last two days that had a roll-up, the newest event's id at the first of them.
    """
    last = Status.read(ROLLED_UP)
    marks = last.value["marks"] if last else {str(date.min): 0}
    newest = Event.objects.aggregate(id=Max("pk"))["id"] or 0
    impression_log.credit(after=min(marks.values()), window=CREDIT_WINDOW)
    return dict(sorted(({str(today()): newest} | marks).items())[-2:])


def _delete_before(day: date) -> None:
    old = Impression.objects.filter(day__lt=day, uncounted=0)
    while Impression.objects.filter(pk__in=old.values("pk")[:BATCH]).delete()[0]:
        pass
