import pytest

from recommender.engine.weights import FAMILIES, Weights
from recommender.models import Tuning
from tests.admin.support import ROOT, served, weights

PAGE = ROOT + "tuning/"


def test_the_preview_saves_nothing_and_is_what_saving_then_serves(admin_client):
    before, proposal = served(), weights(topic=0, learner="ana")
    page = admin_client.post(PAGE, proposal).context
    assert [row["key"] for row in page["before"]] == before == served()
    admin_client.post(PAGE, proposal | {"save": ""})
    assert [row["key"] for row in page["after"]] == served() != before


@pytest.mark.parametrize(
    "nonsense",
    [{"topic": -1}, {"topic": "nan"}, {"fit": "inf"}, {"diversity": ""}, dict.fromkeys(FAMILIES, 0)],
)
def test_nonsense_is_refused(admin_client, nonsense):
    assert "errorlist" in admin_client.post(PAGE, weights(**nonsense, save="")).text
    assert not Tuning.objects.exists()


def test_nonsense_cannot_be_stored_by_code_either():
    with pytest.raises(ValueError, match="topic"):
        Tuning.objects.create(weights={"topic": -1})


def test_changes_are_logged_and_can_be_reverted(admin_client):
    admin_client.post(PAGE, weights(popular=2, save="", note="Launch week"))
    admin_client.post(PAGE, weights(popular=2, fresh=0.5, save=""))
    [(second, latest), (first, earliest)] = admin_client.get(PAGE).context["log"]
    assert (latest, earliest) == (["Fresh: 1 → 0.5"], ["Popular: 1 → 2"])
    assert (first.author, first.note) == ("admin", "Launch week")
    admin_client.post(f"{PAGE}{second.pk}/revert/")
    assert Tuning.current() == Weights(popular=2)
    admin_client.post(f"{PAGE}{first.pk}/revert/")
    assert (Tuning.current(), Tuning.objects.count()) == (Weights(), 4)


def test_a_page_of_the_log_compares_with_the_page_after_it(admin_client):
    Tuning.objects.bulk_create(Tuning(weights={"half_life_days": days}) for days in range(1, 18))
    assert admin_client.get(PAGE).context["log"][-1][1] == ["Half-life in days: 2 → 3"]
    assert admin_client.get(PAGE, {"page": 2}).context["log"][-1][1] == ["Half-life in days: 180 → 1"]


def test_viewing_weights_allows_neither_saving_nor_seeing_a_learner(staff):
    client = staff("view_tuning")
    assert "which you completed" not in client.post(PAGE, weights(learner="ana")).text
    assert client.post(PAGE, weights(topic=2, save="")).status_code == 403
    assert "which you completed" in staff("view_tuning", "view_profile").get(PAGE, {"learner": "ana"}).text


@pytest.mark.parametrize("page", ["tuning/", "course/", "dailycount/"])
def test_the_admin_says_when_tf_idf_serves_alone(admin_client, page):
    assert "TF-IDF serves alone" in admin_client.get(ROOT + page).text
