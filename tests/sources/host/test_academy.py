from datetime import UTC, date, datetime

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recommender.models import Course
from recommender.records import CourseRecord
from recommender.sources.host import course_key, viewer_for, viewer_for_key, viewers_for_keys
from tests.hosts.academy import models as academy
from tests.sources.host.stored import NOTHING, course, events, kinds, sync

pytestmark = pytest.mark.django_db(transaction=True)
MAY = datetime(2024, 5, 1, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _academy(declare):
    declare("academy.declarations.by_paths")


def make_run(**values):
    return academy.Run.objects.create(**{"names": {"en": "Docker"}, "released": MAY} | values)


def make_student(email="ann@example.com", **values):
    return academy.Student.objects.create(account=academy.Account.objects.create(email=email), **values)


def test_every_value_of_a_course_is_read():
    basics, programme = make_run(), academy.Programme.objects.create()
    run = make_run(
        names={"en": "Kubernetes", "de": "Kubernetes-Kurs"},
        about="<p>Pods &amp; <b>nodes</b></p><script>x()</script>",
        grade=3,
        extras={"language": "German"},
        cover="k8s.png",
        programme=programme,
    )
    run.subjects.create(name="Cloud")
    run.needs.add(basics)
    module = run.module_set.create()
    for title in ("Pods", "Helm"):
        module.lessons.create(title=title)

    assert course(course_key(run)).record() == CourseRecord(
        key=str(run.pk),
        title="Kubernetes-Kurs",
        titles={"en": "Kubernetes", "de": "Kubernetes-Kurs"},
        description="Pods & nodes",
        curriculum="Pods\nHelm",
        tags=("Cloud",),
        level="advanced",
        language="de",
        url=f"/runs/{run.pk}/",
        image="/k8s.png",
        group=str(programme.pk),
        prerequisites=(str(basics.pk),),
        published=date.today(),
    )
    assert sync() == NOTHING


def test_changes_to_lessons_and_tags_reach_their_courses():
    run, other = make_run(), make_run()
    lesson = run.module_set.create().lessons.create(title="Images")
    before = course(run.pk).text_hash
    lesson.title = "Volumes"
    lesson.save()
    assert course(run.pk).curriculum == "Volumes"
    assert course(run.pk).text_hash != before

    lesson.module = other.module_set.create()
    lesson.save()
    assert (course(run.pk).curriculum, course(other.pk).curriculum) == ("", "Volumes")
    lesson.module.delete()
    assert course(other.pk).curriculum == ""

    subject = academy.Subject.objects.create(name="Cloud")
    subject.run_set.add(run, other)
    subject.name = "Ops"
    subject.save()
    assert course(run.pk).tags == course(other.pk).tags == ["Ops"]
    run.subjects.remove(subject)
    assert course(run.pk).tags == []
    subject.run_set.clear()
    assert course(other.pk).tags == []


def test_a_draft_is_new_on_the_day_of_its_release():
    run = make_run(released=None)
    assert (course(run.pk).active, course(run.pk).published) == (False, None)
    run.released = MAY
    run.save()
    assert (course(run.pk).active, course(run.pk).published) == (True, date.today())


def test_an_old_course_is_not_new_when_it_is_published_again():
    run = make_run()
    Course.objects.update(published=None)
    for run.released in (None, MAY):
        run.save()
    assert (course(run.pk).active, course(run.pk).published) == (True, None)


def test_an_enrolment_follows_its_status():
    row = academy.Registration.objects.create(student=make_student(), run=make_run(), status="waiting")
    assert events() == []
    for status, mandatory, kind in [
        ("active", False, "enrolled"),
        ("withdrawn", False, "dropped"),
        ("active", True, "assigned"),
        ("waiting", True, "dropped"),
        ("passed", True, "completed"),
    ]:
        row.status, row.mandatory = status, mandatory
        row.save()
        assert events() == [("ann@example.com", str(row.run_id), kind)]
        assert sync() == NOTHING


def test_an_enrolment_can_move_to_another_learner():
    row = academy.Registration.objects.create(student=make_student(), run=make_run(), status="passed")
    row.student = make_student("bo@example.com")
    row.save()
    assert events() == [("bo@example.com", str(row.run_id), "completed")]
    row.student.account.delete()
    assert events() == []


def test_functions_give_values_and_a_failing_one_costs_only_its_row(declare):
    declare("academy.declarations.by_functions")
    student = make_student()
    run, broken = make_run(teacher=student.account), make_run(names={})
    run.module_set.create().lessons.create(title="Images")
    student.account.name = "Ann"
    student.account.save()
    odd = academy.Registration.objects.create(student=student, run=broken, status="odd")
    academy.Registration.objects.create(student=student, run=run, status="passed", changed=MAY)

    stored = course(run.pk)
    assert (stored.title, stored.description, stored.curriculum) == ("DOCKER", "Ann", "Images")
    assert events() == [(str(student.account_id), str(run.pk), "completed")]
    with pytest.raises(CommandError, match=f"(?s)academy.Run {broken.pk}.*Registration {odd.pk}: 'odd'"):
        sync()
    with CaptureQueriesContext(connection) as queries:
        student.account.save(update_fields=["last_login"])
    assert len(queries) == 1
    assert kinds() == ["completed"]


def test_each_person_sees_their_own_courses_in_one_query(django_assert_num_queries):
    acme = academy.Organisation.objects.create()
    ann, bo = make_student(organisation=acme).account, make_student("bo@example.com").account
    runs = [make_run(), make_run(seats=0), make_run(owner=acme), make_run(released=None)]
    runs.append(make_run(owner=academy.Organisation.objects.create()))
    runs[-1].invited.add(bo)
    public, full, private, draft, invitation = keys = [str(run.pk) for run in runs]
    anyone = {public: True, full: False}

    with django_assert_num_queries(1):
        assert viewer_for(ann).access([*keys, "not a UUID", "\0", public.upper()]) == anyone | {private: True}
    assert viewer_for(bo).access(None) == anyone | {invitation: True}
    assert viewer_for(AnonymousUser()).access(None) == viewer_for_key("nobody").access(keys) == anyone
    assert viewer_for_key(ann.email).access([private, draft]) == {private: True}
    assert not viewer_for(ann).groups()

    learners = [ann.email, "nobody", bo.email, "stranger", "\0", ann.email]
    for asked in (None, [private, full]):
        together = [(viewer.key, viewer.access(asked)) for viewer in viewers_for_keys(learners)]
        assert together == [(key, viewer_for_key(key).access(asked)) for key in learners]
