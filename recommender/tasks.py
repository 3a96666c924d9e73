"""Celery tasks. None takes an argument: each finds its work in the database, so it may run twice or late."""

from celery import Task, shared_task

from recommender.conf import config
from recommender.services import analytics, health, profiles, schedule
from recommender.services.dispatch import send
from recommender.services.embedding import embed_pending
from recommender.services.embedding.relay import take_turn
from recommender.sources.host import changes, sync
from recommender.sources.host.tally import Tally


@shared_task(name="recommender.tick", ignore_result=True)
def tick() -> None:
    """The one periodic task. Schedule it every minute."""
    health.beat(health.TICK)
    send("recommender.follow_host")
    if sync.is_due():
        send("recommender.reconcile")
    send("recommender.rebuild_profiles")
    send("recommender.embed")
    if schedule.is_due():
        send("recommender.train")
    if analytics.is_due():
        send("recommender.roll_up")


@shared_task(name="recommender.follow_host", ignore_result=True)
def follow_host() -> None:
    changes.apply_noted(Tally())


@shared_task(name="recommender.reconcile", ignore_result=True)
def reconcile() -> None:
    if sync.reconcile():
        send("recommender.reconcile")


@shared_task(name="recommender.rebuild_profiles", ignore_result=True)
def rebuild_profiles() -> None:
    if profiles.rebuild_batch() == profiles.BATCH:
        send("recommender.rebuild_profiles")


@shared_task(name="recommender.embed", ignore_result=True, bind=True)
def embed(task: Task) -> None:
    health.beat(health.EMBEDDER)
    if task.request.is_eager or task.request.called_directly:
        embed_pending()
    else:
        take_turn(
            task.request.id, lambda next_id: task.apply_async(task_id=next_id, queue=config().EMBEDDING_QUEUE)
        )


@shared_task(name="recommender.roll_up", ignore_result=True)
def roll_up() -> None:
    if analytics.is_due():
        analytics.roll_up()


@shared_task(name="recommender.train", ignore_result=True)
def train() -> None:
    schedule.train_if_due()
