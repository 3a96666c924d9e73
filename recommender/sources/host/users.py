"""The host's users and their keys."""

from functools import cached_property
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import F

from recommender.sources.host.declared import queryset
from recommender.sources.host.paths import column
from recommender.sources.host.queries import Statement


class Users:
    def __init__(self, key: str | None) -> None:
        self.model: Any = get_user_model()
        self.rows = queryset(self.model._base_manager)
        self.key = column(self.rows, key or self.model.USERNAME_FIELD)

    def key_of(self, user: Any) -> str:
        key = self.key(user)
        return "" if key is None else str(key)

    @cached_property
    def by_pk(self) -> Statement:
        return Statement(self.rows.values_list(F("pk"), F(self.key.lookup)))

    @cached_property
    def by_key(self) -> Statement:
        return Statement(self.rows.values_list(F(self.key.lookup), F("pk")))
