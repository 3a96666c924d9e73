"""Keeps the plugin's tables on the database that RECOMMENDER["DATABASE"] names."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model

from recommender.conf import config


class RecommenderRouter:
    def db_for_read(self, model: type[Model], **hints: Any) -> str | None:
        return config().DATABASE if model._meta.app_label == "recommender" else None

    db_for_write = db_for_read

    def allow_migrate(self, db: str, app_label: str, **hints: Any) -> bool | None:
        if app_label == "recommender":
            return db == config().DATABASE
        return False if db == config().DATABASE != DEFAULT_DB_ALIAS else None
