import pytest

from recommender.admin import snapshots as page
from recommender.models import Snapshot, State, Status
from recommender.services import schedule
from recommender.services.training import train
from tests.admin.support import ROOT

PAGE = ROOT + "snapshot/"


def test_a_held_snapshot_serves_until_it_is_released(admin_client):
    first = train()
    admin_client.post(f"{PAGE}{first.pk}/hold/")
    second = train()
    assert State.current().snapshot == first != second
    assert "Serving, and held" in admin_client.get(PAGE).text
    admin_client.post(PAGE + "release/")
    assert State.current().snapshot == second


def test_damage_and_a_failed_training_are_explained(admin_client):
    damaged = Snapshot.objects.create(revision=0, damage="Its checksum is wrong.")
    Status.put(schedule.RUNNING, error="MemoryError")
    text = admin_client.post(f"{PAGE}{damaged.pk}/hold/", follow=True).text
    assert all(words in text for words in ("Its checksum is wrong.", "MemoryError", "damaged or gone"))
    assert not State.current().held


@pytest.mark.parametrize(
    ("app", "answer"), [(object(), "waiting for the worker"), (None, "recommender_train")]
)
def test_train_now_asks_the_worker_or_names_the_command(admin_client, monkeypatch, app, answer):
    monkeypatch.setattr(page, "host_app", lambda: app)
    assert answer in admin_client.post(PAGE + "train/", follow=True).text
