import pytest

from tests.faults.clients import service
from tests.faults.school import LEARNERS
from tests.faults.servers import dump, restore

pytestmark = pytest.mark.faults


def test_a_restored_dump_gives_the_same_lists_on_a_new_machine_and_on_one_that_kept_running(
    site, other_server, tmp_path
):
    original = service(site.web())
    assert original.call("PATCH", "preferences/?learner=pupil-01", {"personalised": False}).status == 200
    restore(backup := dump(tmp_path / "school.dump"), other_server.url)
    restored = service(site.web(DATABASE_URL=other_server.url))
    assert restored.lists(LEARNERS) == original.lists(LEARNERS)

    def offered():
        return {item["course"]["key"] for item in restored.get("recommendations/", k=100).json["results"]}

    restored.post("courses/", courses=[{"key": f"lost-{n}", "title": f"Chess {n}"} for n in range(3)])
    assert "lost-2" in offered()
    restore(backup, other_server.url)
    # The revision moves on before the web process looks again, so it never sees it go back.
    for backend in (original, restored):
        backend.post("courses/", courses=[{"key": "new", "title": "Watercolour"}])
    assert "lost-2" not in offered()
    assert restored.lists(LEARNERS) == original.lists(LEARNERS)
