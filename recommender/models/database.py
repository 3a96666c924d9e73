"""The database that holds the plugin's tables, which need not be the host's."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from recommender.conf import config


def connection() -> BaseDatabaseWrapper:
    return connections[config().DATABASE]


def atomic() -> transaction.Atomic:
    return transaction.atomic(using=config().DATABASE)


def lock(name: str) -> None:
    """Wait for a lock that lasts until the transaction ends."""
    with connection().cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"recommender {name}"])


def on_commit(action: Callable[[], Any]) -> None:
    transaction.on_commit(action, using=config().DATABASE, robust=True)


def choices(members: type[StrEnum]) -> list[tuple[str, str]]:
    return [(member.value, member.value) for member in members]
