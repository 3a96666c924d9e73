"""Input past a limit is refused within a cap on memory and on processor time."""

import json

import psutil
import pytest

from recommender import limits
from recommender.models import Course, Event
from tests.faults.clients import person, service
from tests.faults.school import LEARNERS

pytestmark = pytest.mark.faults

MEGABYTE = 2**20


def cap(process, megabytes, seconds):
    """On top of what it has used. Unlike the clock, processor time does not run out on a busy machine."""
    process.rlimit(psutil.RLIMIT_AS, [process.memory_info().vms + megabytes * MEGABYTE] * 2)
    process.rlimit(psutil.RLIMIT_CPU, [round(sum(process.cpu_times()[:2])) + seconds] * 2)


def filled(name, item, size):
    """A body just within `size`, of as many items as fit."""
    return f'{{"{name}": [{",".join([item] * ((size - 30) // (len(item) + 1)))}]}}'


def course(**fields):
    return json.dumps({"courses": [{"key": "c", "title": "Chess", **fields}]})


def test_requests(site):
    web = site.web()
    backend, ann = service(web), person(web, "ann")
    backend.lists(LEARNERS[:1])
    (server,) = psutil.Process(web.popen.pid).children()
    stored = Course.objects.count(), Event.objects.count()
    cap(server, megabytes=400, seconds=10)

    assert ann.get("recommendations/", k=10**18).status == 400
    assert ann.call("GET", "recommendations/?" + "tag=a&" * (limits.FILTER_VALUES + 1)).status == 400
    for caller, path in ((ann, "events/"), (ann, "impressions/"), (backend, "courses/")):
        assert caller.call("POST", path, headers={"Content-Length": str(2**40)}).status == 413
    event = '{"course":"python-0","kind":"viewed"}'
    for caller, method, path, body in (
        (ann, "POST", "events/", filled("events", event, limits.SMALL_BODY_BYTES)),
        (ann, "POST", "events/", filled("events", "{}", limits.SMALL_BODY_BYTES)),
        (ann, "POST", "events/", "[" * limits.SMALL_BODY_BYTES),
        (ann, "POST", "events/", json.dumps({"events": [{"course": "c" * MEGABYTE, "kind": "viewed"}]})),
        (ann, "POST", "impressions/", filled("pages", "{}", limits.SMALL_BODY_BYTES)),
        (ann, "PATCH", "preferences/", json.dumps({"goal": "a " * (MEGABYTE // 2)})),
        (ann, "PATCH", "preferences/", filled("topics", '"a"', limits.SMALL_BODY_BYTES)),
        (backend, "POST", "courses/", course(title="a" * 10 * MEGABYTE)),
        (backend, "POST", "courses/", course(description="a " * 5 * MEGABYTE)),
        (backend, "POST", "courses/", course(description="<b>a " * (limits.TEXT_LENGTH + 1))),
        (backend, "POST", "courses/", course(tags=["a"] * MEGABYTE)),
        (backend, "POST", "courses/", filled("courses", "{}", limits.BODY_BYTES)),
    ):
        answer = caller.call(method, path, body)
        assert answer.status in (400, 413), (path, body[:60], answer)
        assert len(answer.text) < 2_000 and "memory" not in answer.text

    assert (Course.objects.count(), Event.objects.count()) == stored
    assert backend.lists(LEARNERS[:1])
    assert psutil.Process(web.popen.pid).children() == [server]


@pytest.mark.parametrize(
    ("contents", "size"),
    [("courses", limits.COURSE_FILE_BYTES + 1), ("events", limits.FILE_BYTES + 1), ("events", 2**30)],
)
def test_files(site, tmp_path, contents, size):
    """Past its first rows, the file is one endless line that takes no room on disk."""
    with (path := tmp_path / "large.csv").open("w") as file:
        file.write("learner,course,kind,title\n" + "ann,python-0,viewed,Python\n" * 5_000)
        file.truncate(size)
    command = site.start("manage.py", "recommender_import", contents, path)
    cap(psutil.Process(command.popen.pid), megabytes=700, seconds=20)  # Django has yet to load
    assert command.popen.wait() == 1
    assert "over the limit" in command.output and "Nothing was stored" in command.output
    assert not Event.objects.filter(learner="ann").exists()
