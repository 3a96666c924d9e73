"""What cannot be read or written costs no more than itself."""

import pytest
from django.core.management import call_command

from recommender.models import Embedding, SnapshotPart, State
from tests.faults.clients import admin, service
from tests.faults.school import LEARNERS, enrol_unnoticed, is_caught_up
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults

FEW = LEARNERS[:4]


def test_a_course_that_cannot_be_embedded_holds_up_no_other_and_the_admin_sees_why(site):
    site.worker(UNREADABLE_TITLE="Baking projects")
    web = site.web()
    staff, backend = admin(web), service(web)
    staff.post("/edit/", keys="baking-", description="Sourdough, from starter to crust.")
    failed = Embedding.objects.exclude(error="")
    wait_until(lambda: failed.exists() and is_caught_up(), "the embeddings")

    assert failed.get().course.key == "baking-1"
    assert backend.get("health/report/").json["failed_embedding"] == 1
    page = staff.get(f"/admin/recommender/course/{failed.get().course_id}/change/")
    assert "The tokenizer gave up." in page.text
    similar = backend.get("similar/", course="baking-0").json["results"]
    assert "baking-1" in [item["course"]["key"] for item in similar]


def test_the_last_good_snapshot_serves_in_place_of_a_damaged_one_until_the_next_training(site):
    web = site.web()
    backend = service(web)
    before = backend.lists(FEW)
    enrol_unnoticed(LEARNERS[-1], "python-0", "guitar-5")
    call_command("recommender_sync", verbosity=0)
    call_command("recommender_train", verbosity=0)
    part = SnapshotPart.objects.filter(snapshot=State.current().snapshot).last()
    part.data = bytes(part.data)[:-1]
    part.save()

    wait_until(lambda: backend.get("recommendations/").json["fallbacks"], "the damage to be found")
    assert backend.lists(FEW) == {key: (items, ["damaged_snapshot"]) for key, (items, _) in before.items()}
    assert "damaged_snapshot" in backend.get("health/report/").json["problems"]
    assert "does not match its checksum" in admin(web).get("/admin/recommender/snapshot/").text

    site.worker("--beat")
    wait_until(lambda: not backend.get("recommendations/").json["fallbacks"], "a new snapshot")


def test_a_machine_whose_copy_is_damaged_or_cannot_be_written_gives_the_same_lists(site, tmp_path):
    first = site.web(XDG_CACHE_HOME=tmp_path / "cache")
    expected = service(first).lists(FEW)
    assert not any(fallbacks for _, fallbacks in expected.values())
    first.kill()

    copied = next(tmp_path.glob("cache/*/snapshots/*/*"))
    copied.write_bytes(b"scrambled")
    assert service(site.web(XDG_CACHE_HOME=tmp_path / "cache")).lists(FEW) == expected

    # Permissions would not stop root, but nobody can make a folder inside a file.
    homeless = site.web(XDG_CACHE_HOME=first.log)
    assert service(homeless).lists(FEW) == expected
    assert "CACHE_DIR" in homeless.output
