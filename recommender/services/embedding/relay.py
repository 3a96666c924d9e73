"""The Celery task's turn: one slice, and then a message to itself at the back of the queue.

Every save sends the task, and if each of those runs re-sent itself, a bulk edit would fill the queue with
them. So only one follow-up waits at a time, and the runs ahead of it take a single batch.
"""

from collections.abc import Callable
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from recommender.conf import config
from recommender.models import Status
from recommender.services.embedding.availability import usable_encoder
from recommender.services.embedding.pending import SLICE_SECONDS, embed_slice

FOLLOW_UP = "embedding:follow-up"
LOST_AFTER = timedelta(seconds=50)  # less than a tick


def take_turn(task_id: str, send_again: Callable[[str], object]) -> None:
    """`send_again(task_id)` queues the task under that id."""
    notes = Status.objects.filter(key=FOLLOW_UP)
    notes.filter(value__task=task_id).delete()
    follow_up = notes.filter(updated__gt=timezone.now() - LOST_AFTER)
    result = embed_slice(0 if follow_up.exists() else SLICE_SECONDS)
    if not result.more:
        usable_encoder(config().MODEL)  # an idle worker gets ready, so that the next save need not wait
    elif not follow_up.exists():
        next_id = str(uuid4())
        Status.put(FOLLOW_UP, task=next_id)
        send_again(next_id)
