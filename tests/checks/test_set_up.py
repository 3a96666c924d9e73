from dataclasses import replace

import pytest
from django.core import checks

from lms_site.models import Course, Enrolment, Lesson
from lms_site.recommender_host import host as sound
from recommender.checks.settings import wiring_mistakes
from recommender.host import Events
from tests.hosts.academy.models import Registration

urlpatterns = []
host = None


def found():
    return [
        f"{message.id} {message.msg} {message.hint}"
        for message in checks.run_checks(tags=["recommender"], databases=[])
    ]


def courses(**changes):
    return {"courses": replace(sound.courses, **changes)}


def test_the_demo_site_has_no_mistake():
    assert found() == []


@pytest.mark.parametrize(
    ("changes", "number", "words"),
    [
        (
            courses(title="titel"),
            "E007",
            "title: lms_site.Course has no field or attribute 'titel'. Did you mean",
        ),
        (courses(tags="tags__zzz"), "E007", "Its fields are courses, id, name."),
        (courses(tags="title__name"), "E007", "End the path at 'title'"),
        (courses(key="get_absolute_url"), "E007", "key: 'get_absolute_url' is not one database value"),
        (courses(key=str), "E007", "is not a field path"),
        ({"events": [Events(Enrolment, kind="status", kinds={"done": "completed"})]}, "W011", "'completed'"),
        (courses(key="title"), "W002", "'title' is not unique"),
        ({"events": [Events(Course.tags)]}, "E007", "pass Course.students.through"),
        ({"events": [Events(Enrolment, learner="course")]}, "E007", "'course' does not lead to auth.User"),
        ({"events": [Events(Enrolment, kind="finished")]}, "E007", "one of viewed, enrolled, completed"),
        ({"events": [Events(Enrolment, kind="status", kinds={1: "done"})]}, "E007", "'done' is not a kind"),
        ({"events": Events(Enrolment)}, "E007", "events is not a list"),
        ({"learner_key": "email"}, "W002", "'email' is not unique"),
        ({"visible_to": Course.objects.all()}, "E007", "visible_to is not a function"),
        (
            {"visible_to": lambda user: Course.objects.filter(enrolments__user=user)},
            "E008",
            "is_authenticated",
        ),
        ({"visible_to": lambda user: []}, "E008", "returns list"),
        ({"open_to": lambda user: Lesson.objects.all()}, "E008", "open_to returns rows of lms_site.Lesson"),
    ],
)
def test_a_wrong_declaration_is_named_with_its_fix(changes, number, words, settings, monkeypatch):
    monkeypatch.setitem(globals(), "host", replace(sound, **changes))
    settings.RECOMMENDER = {"HOST": f"{__name__}.host"}
    [message] = found()
    assert message.startswith(f"recommender.{number}")
    assert words in message


def test_a_path_that_stops_at_a_profile_is_completed(settings, monkeypatch):
    events = [Events(Registration, learner="student")]
    monkeypatch.setitem(globals(), "host", replace(sound, events=events, learner_key=None))
    settings.AUTH_USER_MODEL = "academy.Account"
    settings.RECOMMENDER = {"HOST": f"{__name__}.host"}
    assert "Use 'student__account'." in found()[0]


@pytest.mark.parametrize(
    ("name", "value", "number", "words"),
    [
        ("RECOMMENDER", {"MODLE": "x"}, "E001", "unknown key 'MODLE'. Use MODEL."),
        ("RECOMMENDER", {"ALLOWED_ORIGINS": "https://example.com"}, "E002", "Make it a list"),
        ("RECOMMENDER", {"HOST": sound}, "E002", "Make it text"),
        ("RECOMMENDER", {"DATABASE_TIMEOUT": 0}, "E002", "above 0"),
        ("RECOMMENDER", None, "E002", "not a dict"),
        ("RECOMMENDER", {"DATABASE": "other"}, "E003", "use one of default, club"),
        ("RECOMMENDER", {"DATABASE": "club"}, "E004", "'club' is SQLite"),
        ("RECOMMENDER", {"HOST": "nowhere.host"}, "E006", "No module named 'nowhere'"),
        ("DATABASE_ROUTERS", [f"{__name__}.ReplicaRouter"], "E005", "RecommenderRouter' first"),
        ("ROOT_URLCONF", __name__, "W001", "include('recommender.urls')"),
    ],
)
def test_a_wrong_setting_is_named_with_its_fix(name, value, number, words, settings):
    setattr(settings, name, value)
    [message] = found()
    assert message.startswith(f"recommender.{number}")
    assert words in message


def test_a_second_database_must_be_the_recommenders_alone(settings):
    settings.RECOMMENDER = {"DATABASE": "club"}
    settings.DATABASE_ROUTERS = ["recommender.routers.RecommenderRouter", *settings.DATABASE_ROUTERS]
    [error] = wiring_mistakes()
    assert (error.id, "also holds club.Member" in error.msg) == ("recommender.E017", True)


class ReplicaRouter:
    def db_for_read(self, model, **hints):
        return "club"
