from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import permutations

import pytest
from django.db import connection

from recommender.models import Course, Event, Statement
from recommender.records import CourseRecord, Source
from recommender.services.courses import save_courses
from recommender.services.erasure import erase
from recommender.sources.xapi import Conflict, read_statements, store_statements
from tests.sources.xapi.samples import COURSE, statement, voiding

pytestmark = pytest.mark.django_db


def send(*statements):
    store_statements(read_statements(list(statements)))


def test_a_statement_becomes_an_event_and_a_course():
    send(statement(definition={"description": {"en": "<p>Loops</p>"}}))
    event = Event.objects.values_list("learner", "course", "kind", "time").get()
    assert event == ("ana", COURSE, "completed", datetime(2024, 1, 31, 9, tzinfo=UTC))
    assert Course.objects.values_list("title", "description", "url").get() == ("Python", "Loops", COURSE)


@pytest.mark.parametrize(
    "known", [CourseRecord(COURSE, "Rich", tags=("a",)), CourseRecord("PY", "Rich", url=COURSE)]
)
def test_a_course_known_by_key_or_address_is_used_and_left_alone(known):
    save_courses([known], Source.FILE)
    send(statement())
    assert Course.objects.get().record() == known
    assert Event.objects.get().course == known.key


def test_an_address_on_the_hosts_own_site_never_makes_a_public_copy():
    save_courses([CourseRecord("secret", "Secret", url="/courses/7/")], Source.HOST)
    send(*(statement(course=f"http://localhost:8000{path}") for path in ("/courses/7/", "/es/courses/7")))
    assert Course.objects.get().key == Event.objects.order_by("pk").first().course == "secret"


@pytest.mark.parametrize("name", [None, {"en": ["x"]}, {"en": "x" * 2000}])
def test_without_a_usable_name_the_event_waits_for_its_course(name):
    send(statement(definition={"name": name}))
    assert (Event.objects.count(), Course.objects.count()) == (1, 0)


@pytest.mark.parametrize("parts", [{}, {"id": None}, {"timestamp": None}])
def test_a_repeat_is_ignored(parts):
    same = statement(**parts)
    send(same)
    send(same)
    assert Event.objects.count() == 1


def test_a_conflict_stores_nothing_of_its_batch():
    send(first := statement())
    with pytest.raises(Conflict, match=first["id"]):
        send(statement(learner="bo"), statement("launched", id=first["id"]))
    assert (Event.objects.count(), Statement.objects.count()) == (1, 1)


@pytest.mark.parametrize("together", [False, True])
def test_voiding_works_in_any_order_and_cannot_be_voided(together):
    for number, order in enumerate(permutations(range(3))):
        target = statement(learner=str(number))
        story = [target, void := voiding(target), voiding(void)]
        ordered = [story[step] for step in order]
        for batch in [ordered] if together else [[each] for each in ordered]:
            send(*batch)
        send(target, statement("launched", str(number)))
        assert Event.objects.get(learner=str(number)).kind == "viewed"


@pytest.mark.django_db(transaction=True)
def test_a_statement_and_its_voiding_may_arrive_at_once():
    def send_and_close(each):
        send(each)
        connection.close()

    targets = [statement(learner=str(number)) for number in range(10)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(send_and_close, [each for one in targets for each in (one, voiding(one), one)]))
    assert (Statement.objects.count(), Event.objects.count()) == (20, 0)


def test_an_erased_learner_is_not_brought_back_by_a_retry():
    send(*(batch := [statement(), statement("answered")]))
    erase("ana")
    send(*batch)
    assert (Statement.objects.count(), Event.objects.count()) == (0, 0)
