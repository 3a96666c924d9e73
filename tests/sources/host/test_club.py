from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import transaction

from recommender.models import Event
from recommender.records import EventRecord, Kind, Source
from recommender.services.events import record_events
from recommender.sources.host import learner_key, viewer_for, viewer_for_key
from tests.hosts.club.models import Certificate, Member, Topic, Topicality, Workshop
from tests.sources.host.stored import NOTHING, course, events, kinds, sync

pytestmark = pytest.mark.django_db(transaction=True, databases=["default", "club"])
CODE = "course-v1:org+100%+2024"


@pytest.fixture
def ann(declare):
    declare("club.declarations.host")
    return Member.objects.create(handle="ann")


@pytest.fixture
def workshop(ann):
    return Workshop.objects.create(code=CODE, title="Pottery")


def test_a_bare_many_to_many_is_followed_from_both_ends(ann, workshop):
    for change, kind in [
        (lambda: workshop.members.add(ann), "enrolled"),
        (lambda: workshop.members.remove(ann), "dropped"),
        (lambda: ann.workshops.set([workshop]), "enrolled"),
        (workshop.members.clear, "dropped"),
        (lambda: ann.workshops.add(workshop), "enrolled"),
        (ann.workshops.clear, "dropped"),
    ]:
        started = datetime.now(UTC)
        change()
        assert events() == [("ann", CODE, kind)]
        assert Event.objects.get().time >= started
        assert sync() == NOTHING


def test_rows_from_before_have_no_time_and_keep_their_order(ann):
    workshops = Workshop.objects.bulk_create(Workshop(code=code, title=code) for code in "abcd")
    through = Workshop.members.through
    through.objects.bulk_create(through(member=ann, workshop=workshops[place]) for place in (2, 0, 1))
    ann.workshops.add(workshops[3])

    stored = Event.objects.order_by("pk")
    assert [(event.course, bool(event.time)) for event in stored] == [
        *[(code, False) for code in "cab"],
        ("d", True),
    ]


def test_a_completion_needs_its_date(ann, workshop):
    certificate = Certificate.objects.create(member=ann, workshop_code=CODE)
    assert events() == []
    certificate.awarded = date(2024, 5, 1)
    certificate.save()
    assert events() == [("ann", CODE, "completed")]
    assert Event.objects.get().time == datetime(2024, 5, 1, tzinfo=UTC)
    certificate.delete()
    assert events() == []


def test_tags_through_a_model_of_their_own(workshop):
    link = Topicality.objects.create(workshop=workshop, topic=Topic.objects.create(name="Clay"))
    workshop.topics.add(Topic.objects.create(name="Glaze"))
    assert course(CODE).tags == ["Clay", "Glaze"]
    link.delete()
    assert course(CODE).tags == ["Glaze"]


def test_it_is_the_hosts_commit_that_counts(ann, workshop):
    with transaction.atomic("club"):
        workshop.members.add(ann)
        assert events() == []
    assert kinds() == ["enrolled"]


def test_new_keys_keep_the_history(ann, workshop):
    workshop.members.add(ann)
    record_events([EventRecord("ann", CODE, Kind.DISMISSED)], Source.WIDGET)
    workshop.code = "pottery"
    workshop.save()
    ann.handle = "anna"
    ann.save()

    assert events() == [("anna", "pottery", "dismissed"), ("anna", "pottery", "enrolled")]
    assert (course(CODE).active, course("pottery").active) == (False, True)
    assert sync() == NOTHING


def test_visibility_by_date_among_more_keys_than_sqlite_takes(ann, workshop):
    Workshop.objects.create(code="soon", title="Soon", opens=date.today() + timedelta(days=1))
    Workshop.objects.create(code="unasked", title="Unasked")
    assert viewer_for(ann).access([CODE, "soon"]) == {CODE: True}
    assert viewer_for(ann).access([CODE, "soon", *map(str, range(40_000))]) == {CODE: True}


def test_integer_and_uuid_keys(ann, workshop, declare):
    workshop.members.add(ann)
    record_events([EventRecord("ann", CODE, Kind.VIEWED)], Source.FILE)
    sync()
    declare("club.declarations.by_numbers")
    sync()

    key = str(workshop.pk)
    assert learner_key(ann) == str(ann.pk)
    # The change of learner_key deleted nobody, so what came from a file is still there.
    assert set(events()) == {(str(ann.pk), key, "enrolled"), ("ann", CODE, "viewed")}
    assert viewer_for_key(str(ann.pk)).access([key, f"00{key}", "x", "9" * 30]) == {key: True}
    assert viewer_for_key("not a UUID").access([f"00{key}"]) == {}
