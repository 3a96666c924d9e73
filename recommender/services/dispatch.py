"""Wakes the worker without ever making the caller wait for the broker.

A message says only "look": the work itself is visible in the database. So messages can be merged, and a
lost one delays its work until the next `recommender.tick`.
"""

import atexit
import logging
import os
import threading
import time
from contextvars import ContextVar
from functools import partial

import celery
from celery.signals import worker_process_shutdown

from recommender.conf import config
from recommender.models.database import on_commit

logger = logging.getLogger(__name__)

PAUSE = 0.5  # between rounds of messages, so that a burst of events makes few of them
EMBEDDING_TASKS = ("recommender.embed",)

# Celery's current app belongs to one thread: the one that imports the host's app, and then this module.
_app_at_start: celery.Celery = celery.current_app._get_current_object()
_backlog: ContextVar[dict[str, None] | None] = ContextVar("backlog", default=None)  # of `run_here`


def host_app() -> celery.Celery | None:
    """The host's Celery app, if it has one that can run tasks."""
    apps = (celery.current_app._get_current_object(), _app_at_start)
    return next((app for app in apps if app.conf.broker_url or app.conf.task_always_eager), None)


def send(task: str) -> None:
    if (backlog := _backlog.get()) is not None:
        backlog[task] = None
        return
    app = host_app()
    if app is None:
        return
    if app.conf.task_always_eager:
        app.tasks[task].apply(throw=False)
    else:
        _outbox.add(app, task)


def send_on_commit(task: str) -> None:
    on_commit(partial(send, task))


def run_here(first: celery.Task) -> list[str]:
    """Run a task and then all that it sends, with no broker. Returns the names of those that failed."""
    backlog: dict[str, None] = {}
    failed: list[str] = []
    token = _backlog.set(backlog)
    try:
        first()
        while task := next(iter(backlog), None):
            del backlog[task]
            try:
                first.app.tasks[task]()
            except Exception:  # as under a worker, the other tasks go on
                logger.exception("The task %s failed.", task)
                failed.append(task)
    finally:
        _backlog.reset(token)
    return failed


class _Outbox:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.waiting: dict[str, celery.Celery] = {}
        self.publishing = False
        self.thread = threading.Thread(target=self.publish_forever, name="recommender-outbox", daemon=True)

    def add(self, app: celery.Celery, task: str) -> None:
        with self.changed:
            self.waiting[task] = app
            if self.thread.ident is None:
                self.thread.start()
            self.changed.notify_all()

    def publish_forever(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self.waiting)
                tasks, self.waiting, self.publishing = self.waiting, {}, True
            for task, app in tasks.items():
                queue = config().EMBEDDING_QUEUE if task in EMBEDDING_TASKS else None
                try:
                    app.send_task(task, ignore_result=True, **({"queue": queue} if queue else {}))
                except Exception as error:
                    logger.warning("The broker did not take %s; the next tick will: %s", task, error)
            with self.changed:
                self.publishing = False
                self.changed.notify_all()
            time.sleep(PAUSE)

    def flush(self) -> None:
        with self.changed:
            self.changed.wait_for(lambda: not self.waiting and not self.publishing, timeout=2 * PAUSE)


def _flush(**signal: object) -> None:
    _outbox.flush()


def _start_afresh() -> None:
    global _outbox
    _outbox = _Outbox()


_outbox = _Outbox()
os.register_at_fork(after_in_child=_start_afresh)  # threads do not survive a fork
atexit.register(_flush)
worker_process_shutdown.connect(_flush)  # a pool's process ends without running atexit
