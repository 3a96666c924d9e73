"""More work, more machines, and a pooler between them and the database."""

import time
from datetime import timedelta

import pytest
from django.core.management import call_command

from recommender.models import Course, Profile, State
from recommender.services import dispatch, schedule
from recommender.services.embedding import embedding_status
from recommender.services.embedding.pending import BATCH
from tests.faults.clients import person, service
from tests.faults.school import (
    LEARNERS,
    START,
    an_hour_passes,
    end_state,
    is_caught_up,
    page_of,
    start_again,
)
from tests.faults.servers import database_url_at, pgbouncer
from tests.support.processes import free_port
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults


def view(learner, course):
    return {"learner": learner, "course": course, "kind": "viewed"}


def test_a_burst_of_events_causes_few_rebuilds(site):
    worker, backend = site.worker(), service(site.web())
    worker.wait_for(" ready.")
    started = time.monotonic()
    for number in range(1_000):
        assert backend.post("events/", events=[view("ann", f"python-{number % 8}")]).json["stored"] == 1
    wait_until(is_caught_up, "the profile")
    rebuilds = worker.output.count("Task recommender.rebuild_profiles[") // 2  # received, and succeeded
    print(f"{rebuilds} rebuilds in {time.monotonic() - started:.1f} s")
    assert rebuilds <= 1 + (time.monotonic() - started) / dispatch.PAUSE


def test_a_bulk_edit_is_embedded_in_batches_and_does_not_hold_up_profiles_on_the_same_worker(site):
    backend, text = service(site.web()), "Openings, tactics and endgames, with annotated games. " * 30
    for part in range(3):
        courses = [{"key": f"c{part}-{n}", "title": f"Chess {n}", "description": text} for n in range(1_000)]
        assert backend.post("courses/", courses=courses).json["created"] == 1_000
    worker = site.worker()
    wait_until(lambda: embedding_status().waiting < 3_000, "embedding to start")

    backend.post("events/", events=[view("ann", "python-0")])
    wait_until(Profile.objects.filter(learner="ann", unseen=b"").exists, "the profile")
    worker.kill()
    revisions = list(Course.objects.filter(source="api", embeddings__isnull=False).values_list("revision"))
    assert len(revisions) < 3_000
    assert len(set(revisions)) * BATCH == len(revisions)


def test_two_workers_and_two_web_servers_behind_pgbouncer_give_the_same_lists_as_one(site, redis, tmp_path):
    def go_through_a_term(webs):
        """Each web server takes a part of it, and must learn of the rest."""
        site.manage("recommender_import", "events", events)
        for number in range(4):
            web = webs[number % len(webs)]
            service(web).lists(LEARNERS[:1])
            assert (
                person(web, "ann").post("/edit/", keys=f"guitar-{number}", title=f"Lute {number}").json == {}
            )
            done = {
                "learner": LEARNERS[number],
                "course": "finance-5",
                "kind": "completed",
                "time": START.isoformat(),
            }
            assert service(web).post("events/", events=[done]).json["stored"] == 1

    rows = (f"reader-{n % 70},docker-{n % 8},viewed,{START + timedelta(hours=n)}\n" for n in range(1_500))
    (events := tmp_path / "events.csv").write_text("learner,course,kind,time\n" + "".join(rows))
    go_through_a_term([alone := site.web()])
    call_command("recommender_sync", verbosity=0)
    call_command("recommender_train", verbosity=0)
    alone.kill()
    expected = end_state()

    start_again()
    site.own(pgbouncer(tmp_path, port := free_port(), site.database_relay().port))
    reference = site.web()
    site.shared["DATABASE_URL"] = database_url_at(port)
    workers, webs = [site.worker(), site.worker()], [site.web(), site.web()]
    for worker in workers:
        worker.wait_for(" ready.")
    go_through_a_term(webs)
    wait_until(is_caught_up, "the workers")
    snapshot = State.current().snapshot_id
    an_hour_passes()
    schedule.request_training()
    redis.send("tick")
    wait_until(lambda: State.current().snapshot_id != snapshot, "a training")
    assert end_state() == expected

    one, *others = map(service, [reference, *webs])
    for backend in others:
        wait_until(lambda backend=backend: backend.lists(LEARNERS) == one.lists(LEARNERS), "equal lists", 60)
    assert "Similar courses" in person(webs[0], "ann").get(page_of("python-0")).text
    for worker in workers:
        assert "succeeded" in worker.output
    for process in (*workers, *webs):
        assert "Traceback" not in process.output and "unavailable" not in process.output
