from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError

from lms_site.demo.accounts import ADMIN, ensure_login
from lms_site.demo.catalog import store_courses
from lms_site.demo.loading import Loader
from lms_site.models import Course, Enrolment, Tag
from recommender.records import CourseRecord

pytestmark = pytest.mark.django_db

COURSES = 'key,title,tags,curriculum,prerequisites\na,Alpha,x|y,"One\nTwo",\nb,Beta,y,,a|gone\n'


@pytest.fixture
def load(tmp_path):
    """Loads texts as files. Returns the commands that it ran, with the text of any file that they got."""

    def load(courses=COURSES, events=None, manage=None, **options):
        commands = {}
        for name, text in {"courses": courses, "events": events}.items():
            if text:
                options[name] = tmp_path / f"{name}.csv"
                options[name].write_text(text)

        def note(name, *arguments):
            commands[name] = name == "recommender_import" and Path(arguments[-1]).read_text()

        Loader(print, manage or note, **options).load()
        return commands

    return load


def test_courses_arrive_with_their_parts_and_only_once(load):
    assert list(load()) == ["recommender_sync", "recommender_train"]
    alpha, beta = Course.objects.all()
    assert [str(part) for part in [*alpha.tags.all(), *alpha.lessons.all()]] == ["x", "y", "One", "Two"]
    assert list(beta.prerequisites.all()) == [alpha]
    assert load() == load(courses=None) == {}


def test_a_changed_file_replaces_a_course_and_keeps_its_enrolments(load):
    load(events="learner,course\nada,a\n")
    load("key,title,tags\na,Renamed,z\n")
    course = Enrolment.objects.get().course
    assert (course.title, course.tags.get().name, course.lessons.count()) == ("Renamed", "z", 0)


@pytest.mark.parametrize(
    ("rows", "status", "enrolled"),
    [
        (["enrolled,", "dropped,"], "left", None),
        (["enrolled,", "dropped,", "enrolled,"], "enrolled", None),
        (["enrolled,2024-03-01", "dropped,2024-02-01", "enrolled,2024-01-01"], "enrolled", "2024-03-01"),
        (["completed,2024-02-01", "dropped,2024-03-01"], "completed", "2024-02-01"),
        (["completed,"], "completed", None),
        (["dropped,2024-03-01"], "left", "2024-03-01"),
    ],
)
def test_events_become_one_enrolment(load, rows, status, enrolled):
    load(events="learner,course,kind,time\n" + "".join(f"ada,a,{row}\n" for row in rows))
    enrolment = Enrolment.objects.get()
    assert (enrolment.status, enrolment.enrolled_at and str(enrolment.enrolled_at.date())) == (
        status,
        enrolled,
    )
    assert not enrolment.user.has_usable_password()


def test_events_with_no_table_here_go_to_the_recommender(load):
    rows = ["ada,a,viewed", "ada,unknown,enrolled", f"{'n' * 151},a,enrolled"]
    commands = load(events="\n".join(["learner,course,kind", *rows]))
    assert commands["recommender_import"].splitlines()[1:] == [f"{row}," for row in rows]
    assert not Enrolment.objects.exists()


def test_columns_go_to_the_file_that_has_the_field(load):
    load("key,Naam\na,Alpha\n", "Wie,course\nada,a\n", columns={"title": "Naam", "learner": "Wie"})
    assert str(Enrolment.objects.get()) == "ada in Alpha"


def test_a_bad_file_stores_nothing(load):
    with pytest.raises(CommandError, match=r"events\.csv: Line 3"):
        load(events="learner,course,time\nada,a,2024-01-01\nada,b,never\n")
    assert not Course.objects.exists()


def test_an_interrupted_load_is_finished_by_the_next(load):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load(manage=interrupt)
    with pytest.raises(CommandError, match="same files"):
        load(courses=None)
    assert "recommender_train" in load()


def test_files_take_the_place_of_samples(load):
    store_courses([CourseRecord("sample-s", "Sample", tags=("sampled",))], is_sample=True)
    User.objects.bulk_create([User(username="sample-learner-001"), User(username="ada")])
    load()
    assert [course.key for course in Course.objects.all()] == ["a", "b"]
    assert [tag.name for tag in Tag.objects.all()] == ["x", "y"]
    assert User.objects.get().username == "ada"


def test_a_password_that_was_changed_is_kept():
    login = ensure_login(ADMIN)
    assert ensure_login(ADMIN) == login
    admin = User.objects.get(is_superuser=True)
    admin.set_password("chosen")
    admin.save()
    assert ensure_login(ADMIN) == (ADMIN, None, None)
    assert User.objects.get().check_password("chosen")
