import pytest

from recommender.models import Course
from tests.faults.clients import person
from tests.faults.relay import Relay
from tests.faults.school import enrol_unnoticed, events_of, is_caught_up, page_of
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults


@pytest.mark.parametrize("fault", ["down", "hanging"])
def test_saves_do_not_wait_for_the_broker_and_the_work_is_done_when_it_is_back(site, redis, fault):
    relay = Relay(("127.0.0.1", redis.port))
    site.callback(relay.down)
    site.shared["CELERY_BROKER_URL"] = f"redis://127.0.0.1:{relay.port}"
    worker = site.worker("--beat")
    ann = person(site.web(), "ann")
    ann.post(f"{page_of('guitar-0')}enrol/")
    worker.wait_for("recommender.rebuild_profiles[")

    redis.down() if fault == "down" else relay.hang()
    for number in range(8):
        assert ann.post(f"{page_of(f'python-{number}')}enrol/").status == 302
        assert ann.post("/edit/", keys=f"baking-{number}", title=f"Sourdough {number}").status == 200
    assert len(events_of("ann")) == 9
    assert ann.get("recommendations/").json["personalised"]
    assert not is_caught_up()

    redis.recover() if fault == "down" else relay.recover()
    wait_until(is_caught_up, "the worker to catch up")
    assert Course.objects.filter(title__startswith="Sourdough").count() == 8


def test_a_worker_that_replaces_its_process_after_each_task_loses_no_message(site, redis):
    enrol_unnoticed("pupil-00", "guitar-7")
    options = ["--pool=prefork", "--concurrency=1", "--max-tasks-per-child=1", "--queues=celery"]
    site.worker(*options, RECOMMENDER={"RECONCILE_EVERY_MINUTES": 0})
    redis.send("tick")
    wait_until(is_caught_up, "the tick's reconcile, and the rebuild that follows", 60)
