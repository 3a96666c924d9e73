"""What the background work has left undone. Only `recommender_doctor` asks, as these need the tables."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.core.checks import CheckMessage, Error, Warning

from recommender.conf import config
from recommender.models import Course, Status
from recommender.services import health
from recommender.services.dispatch import host_app
from recommender.services.embedding import embedding_status
from recommender.sources.host.sync import FINISHED

CRON_SILENCE = timedelta(days=1)


def since(seen: datetime | None) -> str:
    return f"since {seen:%Y-%m-%d %H:%M %Z}".rstrip() if seen else "yet"


def worker_mistakes() -> Iterator[CheckMessage]:
    if not (app := host_app()):
        if health.is_silent(seen := health.last_seen(health.TICK), CRON_SILENCE):
            yield Warning(
                f"The site has no Celery broker, and recommender_tick has not run {since(seen)}.",
                hint="Set up Celery, or have cron run this every minute: manage.py recommender_tick",
                id="recommender.W004",
            )
        return
    worker = f"celery -A {app.main or 'yourproject'} worker"
    if health.is_silent(seen := health.last_seen(health.TICK)):
        is_scheduled = any(
            entry.get("task") == "recommender.tick" for entry in app.conf.beat_schedule.values()
        )
        schedule = "Add {'recommender': {'task': 'recommender.tick', 'schedule': 60}} to the beat schedule. "
        yield Error(
            f"The periodic task recommender.tick has not run {since(seen)}.",
            hint=f"{'' if is_scheduled else schedule}Keep beat and a worker running: {worker} --beat",
            id="recommender.E014",
        )
    if health.is_silent(seen := health.last_seen(health.EMBEDDER)):
        queue = config().EMBEDDING_QUEUE or app.conf.task_default_queue
        yield Error(
            f"No worker has taken a task from the embedding queue {queue!r} {since(seen)}.",
            hint=f"Keep one running: {worker} -Q {queue}",
            id="recommender.E015",
        )


def model_mistakes() -> Iterator[CheckMessage]:
    status = embedding_status()
    finish = "The worker sees to it; with no worker, run: manage.py recommender_train"
    if status.model_error:
        yield Error(
            f"Courses with no embedding are matched by their words alone. {status.model_error}",
            hint="Where the worker runs, install django-course-recommender[encoder], and set "
            "RECOMMENDER['MODEL'] to a model that it can download, to a folder, or to '' for none.",
            id="recommender.E016",
        )
    if status.serving_model != status.configured_model:
        yield Warning(
            f"The model was changed to {status.configured_model!r}. Lists use {status.serving_model!r} until "
            f"all courses are embedded and trained on (still to embed: {status.waiting:,}).",
            hint=finish,
            id="recommender.W005",
        )
    elif status.waiting and not status.model_error:
        yield Warning(
            f"Courses waiting for an embedding: {status.waiting:,}.", hint=finish, id="recommender.W006"
        )
    for course, error in status.failures:
        yield Warning(
            f"The course {course.key!r} could not be embedded: {error}",
            hint="Correct its text, and it is tried again.",
            id="recommender.W007",
        )


def content_mistakes() -> Iterator[CheckMessage]:
    synced = Status.read(FINISHED)
    if config().HOST and not synced:
        yield Warning(
            "The site's existing courses and enrolments have not been copied.",
            hint="Run: manage.py recommender_sync",
            id="recommender.W008",
        )
    elif not Course.objects.filter(active=True).exists():
        yield Warning(
            "There is no active course to recommend.",
            hint="Check `active` in RECOMMENDER['HOST'], or run: manage.py recommender_import courses FILE",
            id="recommender.W009",
        )
    for problem in synced.value["problems"] if synced else ():
        yield Warning(
            f"A row could not be copied: {problem}",
            hint="Correct the row or the declaration, and run: manage.py recommender_sync",
            id="recommender.W010",
        )
