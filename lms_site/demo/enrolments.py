"""Turns a stream of events into the site's learners and enrolments, in bulk."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db import transaction

from lms_site.demo.bulk import in_batches
from lms_site.demo.catalog import course_ids
from lms_site.models import Enrolment
from recommender.records import EventRecord, Kind

TIME_FIELDS = {Kind.ENROLLED: "enrolled_at", Kind.COMPLETED: "completed_at", Kind.DROPPED: "left_at"}
USERNAME_LENGTH = 150
UNTIMED = datetime.min.replace(tzinfo=UTC)


class Moment(NamedTuple):
    """Sorts by time, and then by place in the stream."""

    time: datetime
    place: int


Steps = dict[Kind, Moment]  # the latest of each kind


@dataclass
class Activity:
    enrolments: dict[tuple[str, str], Steps] = field(default_factory=lambda: defaultdict(dict))
    others: list[EventRecord] = field(default_factory=list)  # the site has no table for these, such as views
    learners: set[str] = field(default_factory=set)


def sort_events(events: Iterable[EventRecord], courses: Container[str]) -> Activity:
    activity = Activity()
    for place, event in enumerate(events):
        fits = len(event.learner) <= USERNAME_LENGTH
        if fits:
            activity.learners.add(event.learner)
        if fits and event.kind in TIME_FIELDS and event.course in courses:
            steps, moment = (
                activity.enrolments[event.learner, event.course],
                Moment(event.time or UNTIMED, place),
            )
            steps[event.kind] = max(moment, steps.get(event.kind, moment))
        else:
            activity.others.append(event)
    return activity


@transaction.atomic
def store_enrolments(activity: Activity) -> None:
    """New learners have no password, so nobody can log in as one."""
    for names in in_batches(sorted(activity.learners), "Storing learners"):
        new_users = [User(username=name, password=UNUSABLE_PASSWORD_PREFIX) for name in names]
        User.objects.bulk_create(new_users, ignore_conflicts=True)
    users, courses = dict(User.objects.values_list("username", "pk")), course_ids()
    for pairs in in_batches(list(activity.enrolments), "Storing enrolments"):
        Enrolment.objects.bulk_create(
            [
                as_enrolment(users[learner], courses[course], activity.enrolments[learner, course])
                for learner, course in pairs
            ],
            update_conflicts=True,
            unique_fields=["user", "course"],
            update_fields=["status", *TIME_FIELDS.values()],
        )


def as_enrolment(user: int, course: int, steps: Steps) -> Enrolment:
    steps = {Kind.ENROLLED: min(steps.values()), **steps}
    if Kind.COMPLETED in steps:
        status = Enrolment.Status.COMPLETED
    elif Kind.DROPPED in steps and steps[Kind.DROPPED] >= steps[Kind.ENROLLED]:
        status = Enrolment.Status.LEFT
    else:
        status = Enrolment.Status.ENROLLED
    if status != Enrolment.Status.LEFT:
        steps.pop(Kind.DROPPED, None)
    times = dict.fromkeys(TIME_FIELDS.values()) | {
        TIME_FIELDS[kind]: moment.time for kind, moment in steps.items() if moment.time != UNTIMED
    }
    return Enrolment(user_id=user, course_id=course, status=status, **times)
