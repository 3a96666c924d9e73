from recommender.services import erasure
from tests.api.conftest import keys_of, refusal
from tests.support.catalog import did


def test_a_learner_is_exported_and_erased_and_a_resent_batch_does_not_bring_them_back(ada, moodle):
    view = {"id": "1", "kind": "viewed", "course": "python-0", "time": "2024-05-01T10:00:00Z"}
    ada.report(view)
    ada.ask("PATCH", "preferences/", {"goal": "Bake"})
    page = ada.get()
    ada.ask("POST", "impressions/", {"pages": [{"receipt": page["receipt"], "shown": keys_of(page)[:1]}]})
    did("bob", "viewed", "python-1")

    held = moodle.get("learner-data/", learner="ada")
    assert [(row["course"], row["time"]) for row in held["event"]] == [("python-0", view["time"])]
    assert (held["profile"][0]["goal"], len(held["impression"])) == ("Bake", 1)

    assert moodle.ask("DELETE", "learner-data/", learner="ada") == {"erased": 3}
    assert ada.report(view)["stored"] == 0
    assert not any(rows.exists() for _, rows in erasure.rows_of("ada"))
    assert len(erasure.export("bob")["event"]) == 1


def test_the_learner_must_be_named(moodle):
    assert refusal(moodle.send("DELETE", "learner-data/")) == (400, "invalid")
