import re
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from django.db import connection, transaction

from recommender.engine.arrays import key_hash
from recommender.models import Profile, Snapshot, SnapshotPart, Status
from recommender.services import erasure, schedule
from recommender.sources.host import sync
from tests.faults.clients import admin, person, service
from tests.faults.school import LEARNERS, START, an_hour_passes, is_caught_up, page_of
from tests.support.catalog import did
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults


def traces_of(learner):
    return [table.__name__ for table, rows in erasure.rows_of(learner) if rows.exists()]


def test_neither_queued_tasks_nor_a_reconcile_bring_an_erased_learner_back(site):
    web = site.web()
    learner = person(web, "pupil-03")
    learner.post(f"{page_of('guitar-0')}enrol/")
    learner.call("PATCH", "preferences/", {"goal": "bake bread"})
    assert service(web).call("DELETE", "learner-data/?learner=pupil-03").json["erased"]

    an_hour_passes()
    last_pass = Status.read(sync.FINISHED).updated
    site.worker("--beat").wait_for("recommender.embed[")
    wait_until(lambda: Status.read(sync.FINISHED).updated > last_pass, "a reconcile")
    assert not traces_of("pupil-03")


def test_an_erasure_takes_the_events_of_an_import_or_reconcile_that_has_yet_to_commit(transactional_db):
    def erase():
        erasure.erase("ann")
        connection.close()

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
            return cursor.rowcount

    with ThreadPoolExecutor() as pool, transaction.atomic():
        did("ann", "completed", "python-0", time=START)
        erasing = pool.submit(erase)
        wait_until(lambda: erasing.done() or is_waiting(), "the erasure to meet the import")
    erasing.result()
    assert not traces_of("ann")


def test_a_snapshot_holds_no_learners_key_and_no_hash_of_one(site):
    stored = b"".join(SnapshotPart.objects.order_by("pk").values_list("data", flat=True))
    stored += str(list(Snapshot.objects.values())).encode()

    def forms(key):
        hashes = [key_hash(key).to_bytes(8, order, signed=True) for order in ("little", "big")]
        return [key.encode(), key.encode("utf-32-le"), *hashes]

    assert any(form in stored for form in forms("python-0"))  # so the search does find keys
    assert not [key for key in LEARNERS for form in forms(key) if form in stored]


def test_nothing_is_sent_outside_and_a_web_process_loads_no_heavy_library(site, redis, tmp_path):
    site.shared["NETWORK_LOG"] = network = tmp_path / "network.log"
    worker, web = site.worker("--beat"), site.web()
    ann, staff = person(web, "ann"), admin(web)
    staff.post("/edit/", keys="baking-0", title="Sourdough")
    ann.post(f"{page_of('python-0')}enrol/")
    ann.call("PATCH", "preferences/", {"goal": "bake bread"})
    wait_until(is_caught_up, "the worker")
    wait_until(Profile.objects.filter(goal_courses__isnull=False).exists, "the goal")
    schedule.request_training()
    wait_until(lambda: Snapshot.objects.count() > 1, "a training")
    for path in ("/", page_of("python-0"), "/recommender/preferences/", "topics/", "health/", "schema/"):
        assert ann.get(path).status == 200
    pages = set(re.findall(r'href="(/admin/recommender/\w+/)"', staff.get("/admin/").text))
    assert len(pages) > 4
    for path in pages:
        assert staff.get(path, learner="ann").status in (200, 302)

    assert not {"torch", "scipy", "sentence_transformers", "onnxruntime"} & set(ann.get("/modules/").json)
    assert set(network.read_text().split()) - {"127.0.0.1:0"} == {f"127.0.0.1:{redis.port}"}
    # Native code passes Python's hooks by.
    processes = [psutil.Process(worker.popen.pid), *psutil.Process(web.popen.pid).children()]
    lines = [line for process in processes for line in process.net_connections() if line.raddr]
    ports = {line.raddr.port for line in lines if line.laddr.port != web.port}
    assert ports <= {redis.port, connection.connection.info.port}
