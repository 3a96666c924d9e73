"""The whole demo, as real processes with a database of their own."""

import json
import re
import shutil
import signal
import socket
import subprocess
from urllib.request import Request, urlopen

import psutil
import pytest
import redis

from recommender.models import Status
from tests.support.processes import Process, database_url, free_port, site_environment
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults
READY = "Press Ctrl-C to stop."


@pytest.fixture
def start(tmp_path):
    """`start(*options, **environment)` runs the demo on two courses, and with no model, which is quick."""
    demos, courses = [], tmp_path / "my courses.csv"
    courses.write_text("key,title\na,Docker Basics\nb,Docker in Practice\n")
    defaults = {
        "DATABASE_URL": None,
        "LMS_DATA_DIR": tmp_path / "my data",
        "LMS_MODEL": tmp_path / "no model",
    }

    def start(*options, **environment):
        arguments = ["manage.py", "demo", "--port=0", "--courses", courses, *options]
        log = tmp_path / f"demo-{len(demos)}.log"
        demos.append(Process(arguments, log, site_environment(**defaults | environment)))
        return demos[-1]

    yield start
    for demo in demos:
        demo.popen.terminate()
        demo.popen.wait()


def family(demo):
    return psutil.Process(demo.popen.pid).children(recursive=True)


def living(processes):
    return [process for process in processes if process.is_running() and process.status() != "zombie"]


def recommended(demo):
    token, address = re.search(r"'Authorization: (Token \w+)' (\S+)", demo.output).groups()
    with urlopen(Request(address, headers={"Authorization": token})) as response:
        return json.dumps(json.load(response))


def test_the_demo_refuses_a_twin_survives_a_kill_and_stops_cleanly(start):
    port = f"--port={free_port()}"
    first = start(port).wait_for(READY)
    assert "TF-IDF serves alone" in first.output.partition("is running at")[2]
    assert "Docker in Practice" in recommended(first)

    twin = start(port).wait_for(f"as process {first.popen.pid}")
    assert twin.popen.wait() == 1
    assert "Docker in Practice" in recommended(first)

    orphans = family(first)
    first.kill()
    second = start(port).wait_for(READY)
    assert "Storing" not in second.output
    assert second.output.partition("Logins")[2] == first.output.partition("Logins")[2] != ""
    assert "Docker in Practice" in recommended(second)

    started = family(second)
    second.popen.send_signal(signal.SIGINT)
    assert second.popen.wait() == 0
    assert "Traceback" not in second.output
    wait_until(lambda: not living(orphans + started), "every process to end", 20)


def test_a_taken_port_is_refused_before_any_loading(start):
    with socket.create_server(("127.0.0.1", 0)) as other:
        demo = start(f"--port={other.getsockname()[1]}").wait_for("Choose another with --port")
    assert demo.popen.wait() == 1
    assert "Storing" not in demo.output


@pytest.mark.skipif(not shutil.which("redis-server"), reason="It needs redis-server.")
def test_the_database_and_the_broker_of_the_environment_are_used(start, transactional_db, tmp_path):
    port = free_port()
    given = {"DATABASE_URL": database_url(), "CELERY_BROKER_URL": f"redis://127.0.0.1:{port}"}
    assert start(**given).wait_for("Check CELERY_BROKER_URL").popen.wait() == 1

    with subprocess.Popen(
        ["redis-server", "--bind", "127.0.0.1", "--port", str(port)], cwd=tmp_path
    ) as broker:
        try:
            demo = start(**given).wait_for(READY)
            wait_until(lambda: Status.read("seen:embedder"), "a task to pass through both workers")
            assert redis.Redis("127.0.0.1", port).info("commandstats")["cmdstat_lpush"]["calls"] >= 2
            assert not (tmp_path / "my data/postgres").exists()
            demo.popen.terminate()
            demo.popen.wait()
        finally:
            broker.kill()
