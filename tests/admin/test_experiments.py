import pytest

from recommender.engine.weights import Weights
from recommender.models import Experiment, Tuning
from recommender.services.analytics import roll_up
from recommender.services.recommend import recommend
from recommender.services.viewer import Viewer
from tests.admin.support import ROOT, weights
from tests.support.impressions import ago, saw

PAGE = ROOT + "experiment/"
NEW = {"name": "Less popular", "goal": "clicked"} | weights("a-") | weights("b-", popular=0.5)


@pytest.fixture
def running(admin_client):
    admin_client.post(PAGE + "add/", NEW)
    return Experiment.objects.get()


def test_one_test_runs_at_a_time(admin_client, running):
    assert "Another test is running" in admin_client.post(PAGE + "add/", NEW).text
    assert recommend(Viewer("ana")).experiment == Experiment.objects.get().pk


def test_one_keen_learner_cannot_decide_a_test(admin_client, running):
    saw("ana", "python-1", experiment=running.pk, arm="a")
    saw("ben", *map(str, range(200)), experiment=running.pk, arm="b", clicked=True)
    roll_up()
    assert Experiment.objects.get().tallies["b"] == {"shown": 1, "clicked": 1, "enrolled": 0, "completed": 0}
    page = admin_client.get(PAGE).text
    assert "Too early to tell" in page
    assert "Adopt" not in page


def test_a_winner_is_adopted_once_and_only_by_who_may_change_weights(admin_client, staff, running):
    for number in range(100):
        arm = "ab"[number % 2]
        saw(str(number), "python-1", experiment=running.pk, arm=arm, clicked=arm == "b" or number < 10)
    roll_up()
    assert "B wins" in admin_client.get(PAGE).text
    end = f"{PAGE}{running.pk}/end/"
    assert staff("change_experiment").post(end, {"adopt": "b"}).status_code == 403
    admin_client.post(end, {"adopt": "b"})
    admin_client.post(end, {"adopt": "a"})
    assert Tuning.current() == Weights(popular=0.5)
    assert recommend(Viewer("ana")).experiment is None


def test_ending_a_test_keeps_the_saved_weights(admin_client, running):
    assert "No winner was found" in admin_client.post(f"{PAGE}{running.pk}/end/", follow=True).text
    assert not Tuning.objects.exists()


def test_figures_stand_still_once_impressions_are_being_deleted(admin_client, running):
    tallies = {"a": {"shown": 9, "clicked": 1, "enrolled": 0, "completed": 0}}
    Experiment.objects.update(started=ago(91), tallies=tallies)
    roll_up()
    assert Experiment.objects.get().tallies == tallies
    assert "these figures are final" in admin_client.get(PAGE).text
