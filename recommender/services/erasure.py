"""Export and erase all that the plugin holds on one learner."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from django.apps import apps
from django.db import models
from django.utils import timezone

from recommender.models import Erasure
from recommender.models.database import atomic, connection


def export(learner: str) -> dict[str, Any]:
    data: dict[str, Any] = {"learner": learner}
    for table, rows in rows_of(learner):
        readable = [
            field.attname for field in table._meta.fields if not isinstance(field, models.BinaryField)
        ]
        data[table.__name__.lower()] = list(rows.order_by("pk").values(*readable))
    return data


def erase(learner: str) -> int:
    """Returns the number of rows deleted. What the learner does from now on is recorded as usual."""
    with atomic(), connection().cursor() as cursor:
        # Waits for writers that have yet to commit, and makes the next ones wait until they can see this.
        cursor.execute("LOCK recommender_erasure IN EXCLUSIVE MODE")
        Erasure.objects.update_or_create(digest=_digest(learner), defaults={"time": timezone.now()})
        return sum(rows.delete()[0] for _, rows in rows_of(learner))


def erasure_times(learners: Iterable[str]) -> dict[str, datetime]:
    """When each of those who were erased last was."""
    keys = {_digest(learner): learner for learner in learners}
    return {keys[bytes(erasure.digest)]: erasure.time for erasure in Erasure.objects.filter(digest__in=keys)}


def _digest(learner: str) -> bytes:
    return hashlib.sha256(learner.encode()).digest()


def rows_of(learner: str) -> Iterator[tuple[type[models.Model], models.QuerySet[Any]]]:
    """Every table with a `learner` column, so that a new one cannot be forgotten."""
    for table in apps.get_app_config("recommender").get_models():
        if not table._meta.proxy and any(field.name == "learner" for field in table._meta.fields):
            yield table, table._default_manager.filter(learner=learner)
