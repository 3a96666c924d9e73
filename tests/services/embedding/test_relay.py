from collections import deque

import pytest
from django.db.models import F

from recommender.models import Embedding, Status
from recommender.services import health
from recommender.services.dispatch import send
from recommender.services.embedding import embedding_status, relay
from tests.services.embedding.conftest import save
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db


@pytest.fixture
def backlog(monkeypatch):
    monkeypatch.setattr(relay, "SLICE_SECONDS", 0)
    save(**{f"k{number}": f"Course {number}" for number in range(100)})


def test_many_messages_leave_one_follow_up(backlog):
    queue = deque(["first", "second", "third"])
    for _ in range(3):
        relay.take_turn(queue.popleft(), queue.append)
    assert embedding_status().waiting
    while queue:
        assert len(queue) == 1
        relay.take_turn(queue.popleft(), queue.append)
    assert not embedding_status().waiting


def test_a_lost_follow_up_is_replaced(backlog):
    sent = []
    relay.take_turn("first", sent.append)
    Status.objects.update(updated=F("updated") - relay.LOST_AFTER)
    relay.take_turn("tick", sent.append)
    assert len(sent) == 2


@pytest.mark.faults
@pytest.mark.django_db(transaction=True)
def test_a_killed_worker_loses_nothing(start_worker):
    first = start_worker()
    save(**{f"k{number}": f"Course {number} " + "about many things " * 50 for number in range(400)})
    wait_until(Embedding.objects.exists, "the first batch")
    first.kill()
    assert embedding_status().waiting
    start_worker("--pool=prefork", "--concurrency=2")
    send("recommender.embed")
    wait_until(lambda: not embedding_status().waiting, "the rest")
    assert Embedding.objects.exclude(vector=None).count() == 400
    assert health.last_seen(health.EMBEDDER)
