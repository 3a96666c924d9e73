from datetime import date

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from lms_site.models import Course, Enrolment
from recommender import tasks
from recommender.models import Course as Copy
from recommender.models import Profile, Status
from recommender.records import EventRecord, Kind, Source
from recommender.services.events import record_events
from recommender.sources.host import changes, courses, learners
from tests.sources.host.stored import NOTHING, course, events, kinds, sync

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ann():
    return User.objects.create(username="ann")


@pytest.fixture
def docker():
    return Course.objects.create(key="docker", title="Docker", published_on=None)


@pytest.fixture
def stopped_worker(monkeypatch):
    """The site has a broker, and nothing takes its messages."""
    monkeypatch.setattr(changes, "host_app", lambda: True)


def test_a_course_is_followed_from_creation_to_deletion(ann, docker):
    assert (course("docker").source, course("docker").published) == ("host", date.today())
    Enrolment.objects.create(user=ann, course=docker)
    docker.is_published = False
    docker.save()
    assert not course("docker").active
    docker.is_published = True
    docker.save()
    assert course("docker").active
    docker.delete()
    assert (course("docker").active, events()) == (False, [])


def test_an_enrolment_is_stored_at_once_and_a_course_by_the_worker(stopped_worker, ann, docker):
    Enrolment.objects.create(user=ann, course=docker)
    assert events() == [("ann", "docker", "enrolled")]
    assert Profile.objects.get(learner="ann").unseen
    assert not Copy.objects.exists()
    tasks.follow_host()
    assert course("docker").published == date.today()
    assert not Status.objects.filter(key__startswith=changes.NOTE).exists()


def test_unenrolling_and_enrolling_again(ann, docker):
    Enrolment.objects.create(user=ann, course=docker).delete()
    assert kinds() == ["dropped"]
    row = Enrolment.objects.create(user=ann, course=docker)
    assert kinds() == ["enrolled"]
    row.status = "completed"
    row.save()
    assert kinds() == ["completed", "enrolled"]
    assert sync() == NOTHING


def test_a_rollback_records_nothing(ann, docker):
    with transaction.atomic():
        with transaction.atomic():
            Enrolment.objects.create(user=ann, course=docker)
            Course.objects.create(key="never", title="Never")
            User.objects.create(username="bo").delete()
            transaction.set_rollback(True)
        docker.save()
    assert events() == []
    assert [copy.key for copy in Copy.objects.all()] == ["docker"]
    assert record_events([EventRecord("bo", "docker", Kind.VIEWED)], Source.FILE).stored == 1  # not erased


def test_deleting_a_user_erases_them_even_with_no_declaration(ann, docker, settings):
    Enrolment.objects.create(user=ann, course=docker)
    settings.RECOMMENDER = settings.RECOMMENDER | {"HOST": None}
    ann.delete()
    assert (events(), Profile.objects.count()) == ([], 0)


def test_a_transaction_is_followed_in_a_few_queries_however_many_rows_it_has(docker):
    users = User.objects.bulk_create(User(username=f"u{number}") for number in range(changes.AT_ONCE))
    with CaptureQueriesContext(connection) as queries, transaction.atomic():
        for user in users:
            Enrolment.objects.create(user=user, course=docker)
    assert len(events()) == len(users)
    assert len(queries) < len(users) + 10


def test_a_bulk_change_is_left_to_the_worker(docker):
    users = User.objects.bulk_create(User(username=f"u{number}") for number in range(changes.AT_ONCE + 1))
    Enrolment.objects.bulk_create(Enrolment(user=user, course=docker) for user in users)
    sync()
    User.objects.all().delete()
    assert len(events()) == len(users)
    tasks.follow_host()
    assert events() == []


def overtaken(monkeypatch, module, change):
    """Lets another process make, and finish copying, its change just after this one has read the host."""
    read = module.read

    def read_then_fall_behind(*arguments):
        found = read(*arguments)
        monkeypatch.setattr(module, "read", read)
        change()
        return found

    monkeypatch.setattr(module, "read", read_then_fall_behind)


def test_the_newest_text_wins_a_race(docker, monkeypatch):
    def edit(title):
        docker.title = title
        docker.save()

    overtaken(monkeypatch, courses, lambda: edit("Newest"))
    edit("Older")
    assert course("docker").title == "Newest"


def test_a_reconcile_that_is_overtaken_loses_no_enrolment(ann, docker, monkeypatch):
    overtaken(monkeypatch, learners, lambda: Enrolment.objects.create(user=ann, course=docker))
    sync()
    assert kinds() == ["enrolled"]


def test_saves_succeed_while_the_plugins_tables_fail(ann, docker):
    def rename(old, new):
        with connection.cursor() as cursor:
            for table in ("event", "status"):
                cursor.execute(f"ALTER TABLE {old}_{table} RENAME TO {new}_{table}")

    rename("recommender", "away")
    try:
        with transaction.atomic():
            Enrolment.objects.create(user=ann, course=docker)
            Course.objects.create(key="git", title="Git")
    finally:
        rename("away", "recommender")
    assert sync() == "Courses added: 1, events added: 1.\n"
