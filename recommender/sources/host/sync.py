"""A pass over the whole host: the backfill, and the reconcile that finds what no signal told of."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from recommender.conf import config
from recommender.models import Course, Event, Status
from recommender.records import Source
from recommender.services.erasure import erase
from recommender.services.events import remove_events
from recommender.sources.host.changes import BATCH, apply_noted
from recommender.sources.host.courses import copy_courses, retire_missing
from recommender.sources.host.learners import copy_events, missing_users
from recommender.sources.host.site import Site, site
from recommender.sources.host.tally import Tally

FINISHED = "host:synced"  # what the last whole pass found
# The command and the task each keep their own place, so that the command always covers everything.
BY_COMMAND, BY_TASK = "host:cursor:command", "host:cursor:task"
TURN_SECONDS = 5  # then other tasks get the worker
STALLED = timedelta(seconds=90)


@dataclass(frozen=True)
class Stage:
    name: str
    rows: QuerySet[Any]
    by: str
    work: Callable[[list[Any], Tally], None]

    def remaining(self, after: str | None) -> QuerySet[Any, Any]:
        rows = self.rows if after is None else self.rows.filter(**{f"{self.by}__gt": after})
        return rows.order_by(self.by).values_list(self.by, flat=True).distinct()


class Pass:
    """Each batch is stored before the cursor moves, and can be done twice: so it may stop at any moment."""

    def __init__(self, declared: Site, cursor: str) -> None:
        self.site, self.cursor = declared, cursor
        status = Status.read(cursor)
        place = status.value if status and status.value["declared"] == self.declared else {}
        self.resumed, self.done, self.after = bool(place), place.get("done", 0), place.get("after")
        self.tally = Tally(Counter(place.get("counts")), place.get("problems", []), place.get("notes", []))

    @property
    def declared(self) -> list[str]:
        users = self.site.users
        return [f"{users.model._meta.label}.{users.key.lookup}", self.site.catalog.model._meta.label]

    def stages(self) -> Iterator[Stage]:
        """Those that are left. Run one's `batches` to their end before taking the next."""
        catalog = self.site.catalog
        courses = Course.objects.filter(source=Source.HOST, active=True)
        stages = [
            Stage("Courses", catalog.rows, "pk", partial(copy_courses, catalog)),
            Stage("Removed courses", courses, "key", partial(retire_missing, catalog)),
            Stage("Learners", self.site.users.rows, "pk", partial(copy_events, self.site)),
            Stage(
                "Removed learners", Event.objects.filter(source=Source.HOST), "learner", self.erase_missing
            ),
        ]
        apply_noted(self.tally)
        yield from stages[self.done :]
        self.save(FINISHED)
        Status.clear(self.cursor)

    def batches(self, stage: Stage) -> Iterator[int]:
        while batch := list(stage.remaining(self.after)[:BATCH]):
            stage.work(batch, self.tally)
            self.after = str(batch[-1])
            self.save(self.cursor)
            yield len(batch)
        self.done, self.after = self.done + 1, None

    def save(self, key: str) -> None:
        found = asdict(self.tally) | {"counts": dict(self.tally.counts)}
        Status.put(key, declared=self.declared, done=self.done, after=self.after, **found)

    def erase_missing(self, keys: list[str], tally: Tally) -> None:
        last = Status.read(FINISHED)
        for learner in missing_users(self.site.users, keys):
            if last and last.value["declared"][0] != self.declared[0]:
                # `learner_key` changed and nobody was deleted: only the copies under old keys go.
                copies = Event.objects.filter(learner=learner, source=Source.HOST)
                identities = [bytes(identity) for identity in copies.values_list("identity", flat=True)]
                tally.add("events removed", remove_events(learner, identities))
            else:
                erase(learner)
                tally.add("learners erased", 1)


def is_due() -> bool:
    """Whether it is time for a pass, or one was cut short."""
    if site() is None:
        return False
    if cursor := Status.read(BY_TASK):
        return timezone.now() - cursor.updated > STALLED
    last = Status.read(FINISHED)
    return not last or timezone.now() - last.updated > timedelta(minutes=config().RECONCILE_EVERY_MINUTES)


def reconcile() -> bool:
    """One turn of the scheduled pass. Returns whether another is needed."""
    if not (declared := site()):
        return False
    run, deadline = Pass(declared, BY_TASK), time.monotonic() + TURN_SECONDS
    return any(time.monotonic() > deadline for stage in run.stages() for _ in run.batches(stage))
