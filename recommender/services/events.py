"""The one way in for events."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from operator import itemgetter
from typing import NamedTuple

from recommender import limits
from recommender.models import event_log
from recommender.models.database import atomic
from recommender.records import EventRecord, Source
from recommender.services.dispatch import send_on_commit


class Recorded(NamedTuple):
    stored: int = 0
    repeated: int = 0  # known already, or from before the learner was erased
    unknown_courses: int = 0  # stored events whose course has not arrived; they count once it does


def record_events(records: Iterable[EventRecord], source: Source) -> Recorded:
    """Store all of the events or none. `records` must not query the plugin's database as it is read.

    A time in the future becomes now, and one before 1970 becomes no time.
    """
    counter = count()
    remaining: Iterator[EventRecord] = map(itemgetter(0), zip(records, counter, strict=False))
    first = list(islice(remaining, limits.BATCH_SIZE + 1))
    if not first:
        return Recorded()
    if len(first) <= limits.BATCH_SIZE:
        stored, unknown = event_log.store_few(first, source)
    else:
        with atomic():
            stored, unknown = event_log.store_many(chain(first, remaining), source)
    if stored:
        send_on_commit("recommender.rebuild_profiles")
    return Recorded(stored, next(counter) - stored, unknown)


def forget_events(learner: str, uids: Sequence[str]) -> int:
    """Take back events that were recorded with these ids."""
    return remove_events(learner, [event_log.identity_of(uid) for uid in uids])


def remove_events(learner: str, identities: Sequence[bytes]) -> int:
    """Delete these of a learner's stored events, and make the profile agree with the rest."""
    with atomic():
        send_on_commit("recommender.rebuild_profiles")
        return event_log.remove(learner, identities)
