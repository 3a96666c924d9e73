"""What one of the host's transactions changed: a learner's part is copied at once, the rest by the worker."""

from dataclasses import asdict, dataclass, field
from itertools import batched
from typing import Any
from uuid import uuid4

from recommender.models import Status
from recommender.services.dispatch import host_app, send
from recommender.services.guard import guarded
from recommender.sources.host.courses import copy_courses, follow_keys, retire_missing
from recommender.sources.host.learners import Pair, copy_events, copy_pair, follow_users
from recommender.sources.host.site import site, users
from recommender.sources.host.tally import Tally

NOTE = "host:changed:"
AT_ONCE = 50  # more rows than this would keep the host waiting
BATCH = 500


@dataclass
class Changes:
    """Primary keys and keys, all as text."""

    courses: list[str] = field(default_factory=list)
    created_courses: list[str] = field(default_factory=list)  # keys
    old_course_keys: dict[str, str] = field(default_factory=dict)  # key: primary key
    old_user_keys: dict[str, str] = field(default_factory=dict)
    pairs: list[Pair] = field(default_factory=list)


def follow(changes: Changes) -> None:
    """Called in the host's own process, after its commit."""
    learners = Changes(old_user_keys=changes.old_user_keys, pairs=changes.pairs)
    if len({user for user, _ in changes.pairs} | set(changes.old_user_keys.values())) <= AT_ONCE:
        changes.old_user_keys, changes.pairs = {}, []
        if learners != Changes():
            with guarded(writing=True):
                # No reconcile could tell that a user with no enrolment was deleted.
                if learners.old_user_keys:
                    apply_or_leave_noted(learners)
                else:
                    apply(learners, Tally())
    if changes == Changes():
        return
    is_small = len(set(changes.courses)) <= AT_ONCE and not (changes.pairs or changes.old_user_keys)
    with guarded(writing=True):
        if is_small and host_app() is None:  # a site with no Celery need not wait for cron
            apply_or_leave_noted(changes)
        else:
            note_down(changes)
    send("recommender.follow_host")


def note_down(changes: Changes) -> Status:
    return Status.objects.create(key=f"{NOTE}{uuid4().hex}", value=asdict(changes))


def apply_or_leave_noted(changes: Changes) -> None:
    note = note_down(changes)
    apply(changes, Tally())
    note.delete()


def apply_noted(tally: Tally) -> None:
    """Notes may be read twice or in any order: they say only where to look."""
    while notes := list(Status.objects.filter(key__startswith=NOTE).order_by("updated")[:BATCH]):
        merged = Changes()
        for note in notes:
            for name, values in note.value.items():
                held = getattr(merged, name)
                held.update(values) if isinstance(held, dict) else held.extend(values)
        apply(merged, tally)
        Status.objects.filter(pk__in=[note.pk for note in notes]).delete()


def apply(changes: Changes, tally: Tally) -> None:
    if changes.old_user_keys:
        follow_users(users(), changes.old_user_keys, tally)
    if not (declared := site()):
        return
    if changes.old_course_keys:
        follow_keys(declared.catalog, changes.old_course_keys)
        retire_missing(declared.catalog, changes.old_course_keys, tally)
    for pks in batches(changes.courses):
        copy_courses(declared.catalog, pks, tally, set(changes.created_courses))
    touched = {(user, course) for user, course in changes.pairs}  # a note holds them as lists
    if len(touched) == 1 and copy_pair(declared, next(iter(touched)), tally):
        return
    for pks in batches([user for user, _ in changes.pairs]):
        copy_events(declared, pks, tally, touched)


def batches(values: list[Any]) -> list[tuple[Any, ...]]:
    return list(batched(dict.fromkeys(values), BATCH, strict=False))
