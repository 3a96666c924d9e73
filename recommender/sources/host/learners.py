"""Makes the stored events of some learners agree with the host's rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from functools import cache
from operator import attrgetter
from typing import Any

from recommender import limits
from recommender.conf import config
from recommender.models import Event
from recommender.models.database import atomic
from recommender.models.event_log import identity_of
from recommender.records import EventRecord, Kind, Source
from recommender.services.erasure import erase
from recommender.services.events import record_events, remove_events
from recommender.services.renaming import rename_learner
from recommender.sources.host.activity import Deed
from recommender.sources.host.queries import Statement
from recommender.sources.host.site import Site
from recommender.sources.host.tally import MOST_ROUNDS, Tally
from recommender.sources.host.users import Users

TAKING = (Kind.ENROLLED, Kind.ASSIGNED)
STANDING = (*TAKING, Kind.COMPLETED, Kind.DROPPED)

Pair = tuple[str, str]


def copy_events(site: Site, pks: Collection[Any], tally: Tally, touched: Collection[Pair] = ()) -> None:
    """`touched` holds (user, course) as the rows just saved name them: their undated events happened now."""
    learners = [str(key) for _, key in site.users.by_pk.rows(pks) if key not in (None, "")]
    written = None
    for _ in range(MOST_ROUNDS):
        deeds = read(site, pks, None, tally)
        if deeds == written or not write(site, learners, None, deeds, touched, tally):
            return
        written = deeds


def copy_pair(site: Site, pair: Pair, tally: Tally) -> bool:
    """The usual save, at a cost that does not grow with the learner's history. False if it will not do."""
    if len({activity.refers_by_key for activity in site.activities}) > 1:
        return False
    user, reference = pair
    if not (deeds := read(site, [user], [reference], tally)):
        return False
    write(site, [deeds[0].learner], [deeds[0].course], deeds, [pair], tally)
    # Only a removal could undo what a save just after this one wrote.
    return not tally.counts["events removed"] or read(site, [user], [reference], tally) == deeds


def read(site: Site, users: Collection[Any], references: list[str] | None, tally: Tally) -> list[Deed]:
    """In the order of each table's rows, which stands in for time where there is none."""
    tables: dict[object, list[Deed]] = defaultdict(list)
    for activity in site.activities:
        tables[activity.model] += activity.deeds(users, references, tally)
    return [deed for deeds in tables.values() for deed in sorted(deeds, key=attrgetter("row"))]


def write(
    site: Site,
    learners: list[str],
    courses: list[str] | None,
    deeds: list[Deed],
    touched: Collection[Pair],
    tally: Tally,
) -> bool:
    """The deeds are all that the host says of these learners and courses. Returns whether any was news."""
    now = datetime.now(UTC)
    rows = stored_events(config().DATABASE).rows(learners, courses)
    stale = {(learner, identity): (course, kind) for learner, course, identity, kind in rows}
    new, standing = [], set()
    for (learner, uid), deed in {(deed.learner, uid_of(deed)): deed for deed in deeds}.items():
        if deed.kind in STANDING:
            standing.add((learner, deed.course))
        if stale.get(event := (learner, identity_of(uid))) == (deed.course, deed.kind):
            del stale[event]
        elif max(len(learner), len(deed.course)) <= limits.KEY_LENGTH:
            is_live = not deed.time and (str(deed.user), str(deed.reference)) in touched
            new.append(EventRecord(learner, deed.course, deed.kind, now if is_live else deed.time, uid))

    # An enrolment that left no trace in the host was dropped. The drop stays until the host says more.
    left, removed = set(), defaultdict(list)
    for (learner, identity), (course, kind) in stale.items():
        if kind in TAKING and (learner, course) not in standing:
            left.add((learner, course))
        if kind != Kind.DROPPED or (learner, course) in standing:
            removed[learner].append(identity)
    existing = site.catalog.existing({course for _, course in left})
    new += [EventRecord(*pair, Kind.DROPPED, now) for pair in sorted(left) if pair[1] in existing]
    return apply(new, removed, tally)


def apply(new: list[EventRecord], removed: dict[str, list[bytes]], tally: Tally) -> bool:
    """A learner's changes go in together, so that no request sees a course between two states."""
    later = defaultdict(list)
    for record in new:
        later[record.learner if record.learner in removed else None].append(record)
    stored = record_events(later[None], Source.HOST).stored
    for learner, identities in removed.items():
        with atomic():
            tally.add("events removed", remove_events(learner, identities))
            stored += record_events(later[learner], Source.HOST).stored
    tally.add("events added", stored)
    return bool(stored or removed)


def uid_of(deed: Deed) -> str:
    return f"host {deed.kind} {deed.time.timestamp() if deed.time else ''} {deed.reference}"


@cache
def stored_events(alias: str) -> Statement:
    events = Event.objects.using(alias).filter(source=Source.HOST.value)
    return Statement(events.values_list("learner", "course", "identity", "kind"))


def missing_users(users: Users, keys: Iterable[str]) -> set[str]:
    keys = set(keys)
    return keys - {str(key) for key, _ in users.by_key.rows(keys)}


def follow_users(users: Users, old_keys: dict[str, str], tally: Tally) -> None:
    """Erase users who are gone, and follow those with a new key. `old_keys` maps to primary keys."""
    current = {str(pk): key for pk, key in users.by_pk.rows(set(old_keys.values()))}
    for old, pk in old_keys.items():
        if pk not in current:
            erase(old)
            tally.add("learners erased", 1)
        elif current[pk] not in (None, "") and missing_users(users, [old]):
            rename_learner(old, str(current[pk]))
