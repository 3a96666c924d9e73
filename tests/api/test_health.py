from recommender.services.training import train
from tests.api.conftest import Caller


def test_anyone_learns_the_status_and_only_a_service_the_rest(moodle):
    assert Caller().get("health/") == {"status": "degraded"}
    report = moodle.get("health/report/")
    assert (report["problems"], report["courses"], report["waiting_for_embedding"]) == (["untrained"], 40, 40)
    train()
    assert Caller().get("health/") == {"status": "ok"}
    assert moodle.get("health/report/")["trained"]
