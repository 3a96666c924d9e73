"""Statements, stored once each and turned into events."""

from collections import defaultdict
from uuid import UUID

from django.utils import timezone

from recommender.models import Statement
from recommender.models.database import atomic
from recommender.models.statements import take_turn
from recommender.records import EventRecord, Source
from recommender.services.erasure import erasure_times
from recommender.services.events import forget_events, record_events
from recommender.sources.xapi.courses import course_keys
from recommender.sources.xapi.reading import Reading


class Conflict(Exception):
    """An id that an earlier, different statement has."""


def store_statements(readings: list[Reading]) -> None:
    """Store all of them or none. Storing one again changes nothing."""
    # With no id of its own and no effect, a statement can be neither contradicted nor usefully voided.
    kept = [each for each in since_erasure(readings) if each.has_own_id or each.activity or each.voids]
    targets = [reading.voids for reading in kept if reading.voids]
    with atomic():
        take_turn(voiding=bool(targets))
        remember(kept)
        record(kept)
        void(targets)


def since_erasure(readings: list[Reading]) -> list[Reading]:
    """A sender's retry must not bring back so much as the key of an erased learner."""
    erased = erasure_times({reading.learner for reading in readings})
    return [
        reading
        for reading in readings
        if not (reading.time and reading.learner in erased and reading.time < erased[reading.learner])
    ]


def remember(readings: list[Reading]) -> None:
    rows = [Statement(each.id, each.digest, each.learner, each.voids) for each in readings]
    # Writing in the order of ids keeps two batches from deadlocking.
    Statement.objects.bulk_create(sorted(rows, key=lambda row: row.id), ignore_conflicts=True)
    stored = dict(Statement.objects.filter(id__in=[row.id for row in rows]).values_list("id", "digest"))
    for reading in readings:
        if bytes(stored.get(reading.id, reading.digest)) != reading.digest:
            raise Conflict(f"A different statement already has the id {reading.id}.")


def void(targets: list[UUID]) -> None:
    uids = defaultdict(list)
    for learner, statement_id in Statement.objects.filter(id__in=targets).values_list("learner", "id"):
        uids[learner].append(str(statement_id))
    for learner in uids:
        forget_events(learner, uids[learner])


def record(readings: list[Reading]) -> None:
    ids = [reading.id for reading in readings if reading.activity]
    voided = set(Statement.objects.filter(voids__in=ids).values_list("voids", flat=True))
    done = [(each, each.activity) for each in readings if each.activity and each.id not in voided]
    keys = course_keys([activity for _, activity in done])
    now = timezone.now()
    events = [
        EventRecord(
            reading.learner, keys[activity.course], activity.kind, reading.time or now, str(reading.id)
        )
        for reading, activity in done
    ]
    record_events(events, Source.XAPI)
