import time

import pytest

from recommender.models import Experiment, Impression, Profile
from recommender.services.erasure import erase, export
from recommender.services.recommend import recommend
from recommender.services.tracking import BadReceipt, Surface, receipt_for, record_impressions
from recommender.services.viewer import Viewer
from tests.support.catalog import add_courses, did

ANA, VISITOR = Viewer("ana"), Viewer(None)


@pytest.fixture(autouse=True)
def _catalog(db):
    add_courses()
    did("ana", "completed", "python-0")


def served(viewer, **page):
    listing = recommend(viewer)
    return receipt_for(viewer, listing, **page), [item.course.key for item in listing.items]


def test_a_card_is_stored_with_what_was_served():
    test = Experiment.objects.create(name="Test", a={}, b={"topic": 2})
    listing = recommend(ANA)
    item = listing.items[6]
    record_impressions(ANA, receipt_for(ANA, listing, start=5), [item.course.key])
    assert Impression.objects.values_list(
        "learner", "course", "position", "reason", "surface", "experiment", "arm", "clicked"
    ).get() == ("ana", item.course.key, 7, item.reason.kind, "for_you", test.pk, listing.arm, False)


def test_a_receipt_is_stable_and_needs_no_query(django_assert_num_queries):
    first, longer = recommend(ANA), recommend(ANA, 20)
    with django_assert_num_queries(0):
        assert receipt_for(ANA, first) == receipt_for(ANA, longer, stop=10)


def test_repeats_count_once():
    receipt, keys = served(ANA)
    assert record_impressions(ANA, receipt, keys[:3]) == 3
    assert record_impressions(ANA, receipt, keys[:3] * 2) == 0
    assert record_impressions(ANA, receipt, clicked=[keys[0], keys[4]]) == 2
    assert record_impressions(ANA, receipt, keys[:1], clicked=keys[4:5]) == 0
    assert (Impression.objects.count(), Impression.objects.filter(clicked=True).count()) == (4, 2)
    assert record_impressions(ANA, served(ANA, surface=Surface.SIMILAR)[0], keys[:1]) == 1


def test_visitors_are_told_apart_and_not_named():
    receipt, keys = served(VISITOR)
    news = [record_impressions(VISITOR, receipt, keys[:1], visitor=who) for who in ("one", "two", "one")]
    assert news == [1, 1, 0]
    assert set(Impression.objects.values_list("learner", flat=True)) == {""}


def test_forged_foreign_and_old_receipts_are_refused(monkeypatch):
    receipt, keys = served(ANA, stop=5)
    for viewer, offered, courses in [
        (Viewer("ben"), receipt, keys[:1]),
        (VISITOR, receipt, keys[:1]),
        (Viewer("None"), served(VISITOR)[0], []),
        (ANA, receipt.replace("for_you", "similar"), keys[:1]),
        (ANA, "\ud800\0~", keys[:1]),
        (ANA, receipt, keys[:6]),
        (ANA, receipt, ["\ud800"]),
    ]:
        with pytest.raises(BadReceipt):
            record_impressions(viewer, offered, courses)
    later = time.time() + 8 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    with pytest.raises(BadReceipt, match="expired"):
        record_impressions(ANA, receipt, keys[:1])
    assert not Impression.objects.exists()


def test_with_personalisation_off_a_card_counts_without_the_learner():
    Experiment.objects.create(name="Test", a={}, b={"topic": 2})
    Profile.objects.update(personalised=False)
    receipt, keys = served(ANA)
    record_impressions(ANA, receipt, keys[:1])
    assert Impression.objects.values_list("learner", "experiment", "arm").get() == ("", None, "")


def test_a_retry_does_not_bring_an_erased_learner_back():
    receipt, keys = served(ANA)
    record_impressions(ANA, receipt, keys)
    assert len(export("ana")["impression"]) == 10
    erase("ana")
    assert record_impressions(ANA, receipt, keys) == 0
    assert not Impression.objects.exists()
