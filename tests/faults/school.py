"""The host's sample data, and what the plugin has made of it."""

from datetime import UTC, datetime, timedelta

import numpy as np
from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection
from django.db.models import F

from lms_site import models as host
from recommender.engine.history import ENTRY, compact
from recommender.models import Course, Embedding, Event, Profile, Snapshot, SnapshotPart, State, Status
from recommender.services.embedding import embedding_status
from tests.support.catalog import SUBJECTS, sample_courses

START = datetime(2025, 1, 1, tzinfo=UTC)
LEARNERS = [f"pupil-{number:02}" for number in range(10)]  # too few to fit a blend, which is slow
TABLES = [
    User,
    host.Course,
    host.Enrolment,
    Course,
    Embedding,
    Event,
    Profile,
    Snapshot,
    SnapshotPart,
    State,
    Status,
]
_rows = {}


def open_school():
    """Forty courses and ten learners, copied, embedded and trained. That work is done only once."""
    if not _rows:
        _build()
        _rows.update({table: list(table.objects.all()) for table in TABLES})
        return
    for table, rows in _rows.items():
        table.objects.bulk_create(rows)
    with connection.cursor() as cursor:
        cursor.execute("".join(connection.ops.sequence_reset_sql(no_style(), TABLES)))


def _build():
    host.Course.objects.bulk_create(
        host.Course(key=course.key, title=course.title, description=course.description, published_on=START)
        for course in sample_courses()
    )
    User.objects.bulk_create(User(username=name) for name in LEARNERS)
    for number, learner in enumerate(LEARNERS):
        subject = list(SUBJECTS)[number % len(SUBJECTS)]
        enrol_unnoticed(learner, *(f"{subject}-{step}" for step in range(1 + number % 4)))
    call_command("recommender_sync", verbosity=0)
    call_command("recommender_train", verbosity=0)


def start_again():
    call_command("flush", interactive=False)
    open_school()


def enrol_unnoticed(learner, *keys):
    """With no signal, so only a reconcile finds it."""
    user, courses = User.objects.get(username=learner), host.Course.objects.in_bulk(keys, field_name="key")
    host.Enrolment.objects.bulk_create(
        host.Enrolment(user=user, course=courses[key], enrolled_at=START + timedelta(days))
        for days, key in enumerate(keys)
    )


def page_of(key):
    return host.Course.objects.get(key=key).get_absolute_url()


def events_of(learner):
    return set(Event.objects.filter(learner=learner).values_list("course", "kind"))


def an_hour_passes():
    """For the periodic task: a reconcile is due, and work that was cut short counts as dead."""
    Status.objects.update(updated=F("updated") - timedelta(hours=1))


def is_caught_up():
    """Each of the host's titles and enrolments has arrived, and no work waits."""
    titles = set(host.Course.objects.values_list("key", "title"))
    enrolments = set(host.Enrolment.objects.values_list("user__username", "course__key"))
    return (
        titles <= set(Course.objects.values_list("key", "title"))
        and enrolments <= set(Event.objects.filter(kind="enrolled").values_list("learner", "course"))
        and not Profile.objects.exclude(unseen=b"").exists()
        and not embedding_status().waiting
    )


def end_state():
    """All that lists are made from, without the ids and revisions, which no two runs share."""
    vectors = Embedding.objects.values_list("course__key", "text_hash", "vector")
    profiles = Profile.objects.values_list("learner", "history", "unseen")
    return {
        "courses": {course.key: course.record() for course in Course.objects.all()},
        "vectors": {key: (text, list(vector)) for key, text, vector in vectors},
        "events": sorted(Event.objects.values_list("learner", "course", "kind", "time")),
        "profiles": {learner: _deeds(history + unseen) for learner, history, unseen in profiles},
        "snapshot": State.current().snapshot.digest,
    }


def _deeds(packed):
    return sorted(np.frombuffer(compact(packed), ENTRY)[["course", "time", "kind"]].tolist())
