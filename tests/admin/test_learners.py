import pytest
from django.contrib.admin.models import LogEntry

from recommender.models import Event, Impression, Link
from recommender.services.recommend import recommend
from recommender.services.viewer import Viewer
from tests.admin.support import ROOT, pk
from tests.support.catalog import did
from tests.support.impressions import saw

PAGE = ROOT + "profile/"


def look_up(client, course):
    return client.get(PAGE + "look-up/", {"learner": "ana", "course": course})


def test_the_verdict_has_the_served_position_and_score(admin_client):
    item = recommend(Viewer("ana")).items[2]
    verdict = look_up(admin_client, item.course.key).context["verdict"]
    assert (verdict["position"], verdict["score"]) == (3, f"{item.score:.2f}")
    assert [float(share) for _, share, _ in verdict["shares"]] == pytest.approx(
        list(item.shares.values()), abs=0.006
    )


@pytest.mark.parametrize(
    ("course", "answer"),
    [
        ("python first steps", "The learner has completed it."),
        ("docker-5", "It gives way to “Docker projects”."),
        ("guitar", "Which course?"),
        ("astronomy", "No course has that key or title."),
    ],
)
def test_the_verdict_says_why_not(admin_client, course, answer):
    Link.objects.create(kind="prerequisite", first_id=pk("docker-1"), second_id=pk("docker-5"))
    assert answer in look_up(admin_client, course).text


def test_a_learner_is_found_exported_and_erased_without_a_trace(admin_client, staff):
    key = "https://lms.example/u?id=7&x=/"
    did(key, "enrolled", "baking-1")
    saw(key, "baking-2")
    assert [row.pk for row in admin_client.get(PAGE, {"q": "https:"}).context["cl"].result_list] == [key]
    query = {"query_params": {"learner": key}}
    data = admin_client.get(PAGE + "export/", **query).json()
    assert (data["event"][0]["course"], data["impression"][0]["course"]) == ("baking-1", "baking-2")
    assert staff("view_profile").post(PAGE + "erase/", **query).status_code == 403
    admin_client.get(PAGE + "erase/", **query)
    assert Event.objects.filter(learner=key).exists()
    admin_client.post(PAGE + "erase/", **query)
    assert (Event.objects.get().learner, Impression.objects.count()) == ("ana", 0)
    assert "lms.example" not in str(LogEntry.objects.values().get())
