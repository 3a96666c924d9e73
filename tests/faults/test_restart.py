import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import psycopg
import pytest

from lms_site.postgres import Server
from recommender.engine.history import ENTRY
from tests.faults.clients import service, service_token
from tests.faults.servers import dump, restore
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults

CLIENTS, BATCHES, BATCH = 8, 50, 50
EVENTS = CLIENTS * BATCHES * BATCH


def batch_of(client, batch):
    """All clients write to the same learners. No course comes twice, so profiles keep each event."""
    first = (client * BATCHES + batch) * BATCH
    return [
        {"id": str(number), "learner": f"reader-{number % 100}", "course": f"c{number}", "kind": "viewed"}
        for number in range(first, first + BATCH)
    ]


def crash(server):
    """PostgreSQL's "immediate shutdown": it writes nothing more, and must recover from its log."""
    os.kill(int((server.data / "postmaster.pid").read_text().split()[0]), signal.SIGQUIT)
    server.stop()


def test_every_acknowledged_event_is_stored_once_while_postgresql_restarts(site, other_server, tmp_path):
    def ask(query):
        with psycopg.connect(other_server.url) as connection:
            return connection.execute(query).fetchone()

    def send(client):
        for batch in range(BATCHES):
            while not ended.is_set():
                answer = backend.post("events/", events=batch_of(client, batch))
                statuses.append(answer.status)
                if answer.status != 503:
                    assert answer.json["stored"] + answer.json["repeated"] == BATCH
                    break
                time.sleep(0.1)

    # The worker's queue is in that database too.
    site.shared |= {"DATABASE_URL": other_server.url, "CELERY_BROKER_URL": None}
    service_token()
    restore(dump(tmp_path / "school.dump"), other_server.url)
    site.worker("--beat")
    backend = service(site.web("--workers=2", "--threads=4"))
    statuses, ended = [], Event()
    with ThreadPoolExecutor(CLIENTS) as pool, ExitStack() as stack:
        stack.callback(ended.set)
        clients = pool.map(send, range(CLIENTS))
        for batches, stop in ((60, Server.stop), (200, crash)):
            wait_until(lambda batches=batches: statuses.count(200) >= batches, "events to flow")
            stop(other_server)
            wait_until(lambda: statuses[-1] == 503, "a refusal")
            other_server.start()
        list(clients)

    stored = ask("SELECT count(*), count(DISTINCT course) FROM recommender_event WHERE source = 'api'")
    assert stored == (EVENTS, EVENTS)
    folded = "SELECT sum(length(history)), sum(length(unseen)) FROM recommender_profile WHERE learner > 'r'"
    wait_until(lambda: ask(folded) == (EVENTS * ENTRY.itemsize, 0), "profiles that hold each event once")
