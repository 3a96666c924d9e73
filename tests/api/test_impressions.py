from recommender.models import Impression
from tests.api.conftest import Caller, keys_of


def send(caller, *pages, **query):
    return caller.ask("POST", "impressions/", {"pages": pages}, **query)


def test_cards_count_once_on_the_surface_that_served_them(ada):
    own, similar = ada.get(), ada.get("similar/", course="python-0")
    seen = [
        {"receipt": own["receipt"], "shown": keys_of(own)[:1]},
        {"receipt": similar["receipt"], "clicked": keys_of(similar)[:1]},
    ]
    assert [send(ada, *seen)["stored"] for _ in range(2)] == [2, 0]
    stored = Impression.objects.values_list("learner", "surface", "clicked")
    assert set(stored) == {("ada", "for_you", False), ("ada", "similar", True)}


def test_what_was_never_served_to_this_learner_is_refused(ada):
    own, bobs = ada.get(k=1), Caller("bob").get(k=1)
    answer = send(
        ada,
        {"receipt": bobs["receipt"], "shown": keys_of(bobs)},
        {"receipt": "made up", "shown": keys_of(own)},
        {"receipt": own["receipt"], "shown": ada.listed(k=2)[1:]},
        {"receipt": own["receipt"], "shown": keys_of(own)},
    )
    assert [each["index"] for each in answer["refused"]] == [0, 1, 2]
    assert Impression.objects.get().course == keys_of(own)[0]


def test_a_service_reports_for_the_learner_whose_list_it_showed(moodle):
    page = moodle.get(learner="007")
    send(moodle, {"receipt": page["receipt"], "shown": keys_of(page)[:1]}, learner="007")
    assert Impression.objects.get().learner == "007"
