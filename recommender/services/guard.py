"""Bounds the plugin's database work inside a host's request or save."""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext, suppress

import psycopg
from django.db import DEFAULT_DB_ALIAS, Error, InterfaceError, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from recommender.conf import config
from recommender.models import database

logger = logging.getLogger(__name__)

REST_SECONDS = 3  # how long a database that kept us waiting is left alone
WATCH_SECONDS = 0.05
BATCH_SECONDS = 20  # the timeout for an API's batch, which no page is waiting for

_resting_until = {False: 0.0, True: 0.0}  # by `writing`: a lock that stops writes need not stop reads


class Unavailable(Exception):
    """The plugin's database failed, or did not answer within DATABASE_TIMEOUT."""


@contextmanager
def guarded(*, writing: bool = False, timeout: float | None = None) -> Iterator[None]:
    """Raise Unavailable in place of any database error or long wait, and spare an open transaction."""
    started = time.monotonic()
    if started < _resting_until[writing]:
        raise Unavailable("The recommender's database did not answer a moment ago.")
    connection = database.connection()
    deadline = started + (timeout or config().DATABASE_TIMEOUT)
    try:
        with _watchdog.watching(connection, deadline):
            connection.close_if_health_check_failed()
            if connection.connection is None and connection.alias != DEFAULT_DB_ALIAS:
                _connect(connection, deadline)
            with database.atomic() if connection.in_atomic_block else nullcontext():
                yield
    except Error as error:
        logger.warning("The recommender's database is unavailable: %s", error)
        answered = isinstance(error.__cause__, psycopg.errors.QueryCanceled)
        if time.monotonic() >= deadline:
            for kind in [writing] if answered else [False, True]:
                _resting_until[kind] = time.monotonic() + REST_SECONDS
        if isinstance(error, OperationalError | InterfaceError) and not answered:
            _drop_if_broken(database.connection())
        raise Unavailable("The recommender's database is unavailable.") from error
    except AssertionError as error:
        # Known by its name, as importing it would load Django's test framework into every process.
        if type(error).__name__ != "DatabaseOperationForbidden":
            raise
        raise Unavailable("This test may not use the recommender's database.") from error


def _drop_if_broken(connection: BaseDatabaseWrapper) -> None:
    if connection.connection is not None and connection.connection.closed and not connection.in_atomic_block:
        connection.close()


def _connect(connection: BaseDatabaseWrapper, deadline: float) -> None:
    """libpq waits two seconds at the least, so another thread does the waiting."""
    outcome: Future[None] = Future()

    def connect() -> None:
        try:
            connection.ensure_connection()
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)
        finally:
            connection.dec_thread_sharing()

    connection.inc_thread_sharing()
    threading.Thread(target=connect, name="recommender-connect", daemon=True).start()
    try:
        outcome.result(max(deadline - time.monotonic(), 0))
    except TimeoutError:
        del connections[connection.alias]  # that thread keeps this one; the next use gets another
        outcome.add_done_callback(lambda _: connection.close())
        raise OperationalError("Connecting took too long.") from None


class _Watchdog:
    """Interrupts queries that pass their deadline."""

    def __init__(self) -> None:
        self.deadlines: dict[object, tuple[float, BaseDatabaseWrapper]] = {}
        self.lock = threading.Lock()
        self.thread = threading.Thread(target=self.watch_forever, name="recommender-watchdog", daemon=True)

    @contextmanager
    def watching(self, connection: BaseDatabaseWrapper, deadline: float) -> Iterator[None]:
        token = object()
        with self.lock:
            self.deadlines[token] = deadline, connection
            if self.thread.ident is None:
                self.thread.start()
        try:
            yield
        finally:
            with self.lock:  # an interruption under way must end before the host's next query starts
                del self.deadlines[token]

    def watch_forever(self) -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            with self.lock:
                for deadline, connection in self.deadlines.values():
                    if time.monotonic() > deadline and connection.connection is not None:
                        _interrupt(connection, overdue=time.monotonic() - deadline)


def _interrupt(connection: BaseDatabaseWrapper, overdue: float) -> None:
    raw = connection.connection
    with suppress(psycopg.Error, OSError):
        if raw.info.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
            return
        if overdue < 2 * WATCH_SECONDS or connection.alias == DEFAULT_DB_ALIAS:
            raw.cancel_safe(timeout=WATCH_SECONDS)
        else:  # the server ignores us, and the connection is the plugin's own to cut
            with socket.socket(fileno=os.dup(raw.fileno())) as line:
                line.shutdown(socket.SHUT_RDWR)


def _start_afresh() -> None:
    global _watchdog
    _watchdog = _Watchdog()


_watchdog = _Watchdog()
os.register_at_fork(after_in_child=_start_afresh)
