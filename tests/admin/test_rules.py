import pytest
from django.contrib.auth.models import Group, User

from recommender.models import Link, Rule
from recommender.records import CourseRecord
from tests.admin.support import ROOT, pk, served
from tests.support.catalog import add_courses


@pytest.fixture
def link(admin_client):
    """Returns the refusal, if there is one."""

    def link(first, second, kind="prerequisite", page="add"):
        data = {"kind": kind, "first": pk(first), "second": pk(second)}
        response = admin_client.post(f"{ROOT}link/{page}/", data)
        return response.context["errors"].as_text() if response.status_code == 200 else None

    return link


def test_a_rule_applies_at_once_and_ends_with_its_deletion(admin_client):
    before = served()
    admin_client.post(ROOT + "rule/add/", {"action": "pin", "course": pk("baking-7")})
    assert served()[0] == "baking-7"
    deletion = {"action": "delete_selected", "post": "yes", "_selected_action": Rule.objects.get().pk}
    admin_client.post(ROOT + "rule/", deletion)
    assert served() == before


@pytest.mark.parametrize(
    ("rule", "refusal"),
    [
        ({}, "Choose a course, a tag or a level"),
        ({"tag": "Python", "group": "Nobody"}, "Select a valid choice"),
        (
            {"tag": "Python", "starts_0": "2030-01-02", "ends_0": "2030-01-01"}
            | dict.fromkeys(["starts_1", "ends_1"], "00:00"),
            "The end must be after the start",
        ),
    ],
)
def test_a_rule_that_could_never_apply_is_refused(admin_client, rule, refusal):
    assert refusal in admin_client.post(ROOT + "rule/add/", {"action": "block", **rule}).text


def test_a_rule_for_a_group_spares_the_others(admin_client):
    User.objects.create(username="ana")
    User.objects.create(username="ben").groups.add(Group.objects.create(name="Sales"))
    admin_client.post(ROOT + "rule/add/", {"action": "block", "tag": "guitar", "group": "Sales"})
    for learner, blocked in [("ana", False), ("ben", True)]:
        page = admin_client.get(ROOT + "profile/look-up/", {"learner": learner, "course": "guitar-1"})
        assert ("An editorial rule blocks it" in page.text) is blocked


def test_a_cycle_is_refused_and_named(link):
    assert link("python-1", "python-2") is link("python-2", "python-3", "path") is None
    assert link("python-1", "python-3") is None
    assert "cycle: Python workshop → Python for teams → Python workshop." in link("python-3", "python-2")
    assert "cycle: Python projects → Python projects." in link("python-1", "python-1")
    assert Link.objects.count() == 3


def test_a_cycle_through_declared_prerequisites_and_other_runs_is_refused(link):
    add_courses(
        CourseRecord("b-2024", "B 2024", group="b", prerequisites=("python-1", "unknown")),
        CourseRecord("b-2025", "B 2025", group="b"),
        CourseRecord("c", "C", prerequisites=("b-2025",)),
    )
    assert "cycle: Python projects → B 2025 → C → Python projects." in link("c", "python-1")


def test_a_link_can_be_turned_round(link):
    link("python-1", "python-2")
    assert link("python-2", "python-1", page=f"{Link.objects.get().pk}/change") is None
