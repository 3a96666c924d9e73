"""From a learner's events to where they stand with each course."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Array, delegates
from recommender.engine.catalog import Catalog
from recommender.records import Kind

# An event as a profile stores it. No time is -inf, so undated events come first, in the order of their ids.
ENTRY = np.dtype([("course", ">i8"), ("time", ">f8"), ("id", ">i8"), ("kind", ">i2")])
KINDS = tuple(Kind)
VIEWED, ENROLLED, COMPLETED, DROPPED, DISMISSED, RESTORED, ASSIGNED = range(len(KINDS))
STRENGTH = np.array([0.3, 0.7, 1.0, 0, 0, 0, 0], np.float32)  # by kind


@dataclass(slots=True)
class Events:
    """Events in their order. A subject is a course's row, or in training a (learner, course) pair."""

    subject: Array
    kind: Array
    time: Array
    id: Array


@dataclass(slots=True)
class History:
    """One item for each subject."""

    rows: Array
    state: Array  # the kind that decides: completed, enrolled, assigned, dismissed, dropped, viewed, restored
    strength: Array  # as a sign of interest
    position: Array  # of the subject's latest event
    time: Array  # of the event that decides the state
    last_time: Array


def compact(packed: bytes) -> bytes:
    """Keep the first and the last event of each kind for each course, dated and not: no other is read."""
    entries = np.frombuffer(packed, ENTRY)
    entries = entries[np.lexsort((entries["id"], entries["time"], entries["kind"], entries["course"]))]
    same = (entries["course"][1:] == entries["course"][:-1]) & (entries["kind"][1:] == entries["kind"][:-1])
    same &= np.isinf(entries["time"][1:]) == np.isinf(entries["time"][:-1])
    kept = np.ones(len(entries), bool)
    kept[1:-1] = ~(same[1:] & same[:-1])
    entries = entries[kept]
    return entries[np.lexsort((entries["id"], entries["time"]))].tobytes()


def unpack(packed: bytes, catalog: Catalog) -> Events:
    entries = np.frombuffer(packed, ENTRY)
    time, ids = entries["time"].astype(float), entries["id"].astype(np.int64)
    rows = catalog.rows_of_hashes(entries["course"].astype(np.int64))
    order = np.lexsort((ids, time))
    order = order[rows.take(order) >= 0]
    return Events(rows.take(order), entries["kind"].take(order), time.take(order), ids.take(order))


def resolve(events: Events, subjects: int) -> History:
    """The result is in the order of each subject's latest event."""
    positions = np.arange(len(events.subject), dtype=np.int32)
    latest_of = delegates(events.subject, subjects)
    latest = (latest_of == positions).nonzero()[0]
    last = np.full((len(KINDS), len(positions)), -1, np.int32)
    last[events.kind, latest_of] = positions
    last = last.take(latest, 1)
    holds = last >= 0
    mandatory = None
    if np.count_nonzero(holds[DROPPED:]):
        mandatory = holds[ASSIGNED] & ~holds[ENROLLED]
        undated = np.full((len(KINDS), len(positions)), -1, np.int32)
        at = positions[np.isinf(events.time)]
        undated[events.kind[at], latest_of[at]] = at
        for kind, undone_by in UNDOING:
            undoings, deeds = ((last[one], undated[one].take(latest)) for one in (undone_by, kind))
            undone = [
                (deed < 0) | _later(events, undoings[0], deed) | _later(events, undoings[1], deed)
                for deed in deeds
            ]
            holds[kind] &= ~(undone[0] & undone[1])
    state = PRECEDENCE.take(holds.take(PRECEDENCE, 0).argmax(0))
    strength = STRENGTH.take(state)
    if mandatory is not None:
        strength[mandatory] = 0
    time = events.time.take(last[state, np.arange(len(latest))])
    return History(events.subject.take(latest), state, strength, latest, time, events.time.take(latest))


UNDOING = ((ENROLLED, DROPPED), (ASSIGNED, DROPPED), (DISMISSED, RESTORED))
PRECEDENCE = np.array([COMPLETED, ENROLLED, ASSIGNED, DISMISSED, DROPPED, VIEWED, RESTORED])


def _later(events: Events, these: Array, those: Array) -> Array:
    """Positions of -1 mean no event. Where either has no time, the one that arrived later is later."""
    undated = np.isinf(events.time[these]) | np.isinf(events.time[those])
    return (these >= 0) & np.where(undated, events.id[these] > events.id[those], these > those)
