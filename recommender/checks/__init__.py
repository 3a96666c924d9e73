"""Set-up mistakes, each with a number and a hint that is its fix. docs/install.md lists them."""

from collections.abc import Sequence
from typing import Any

from django.core import checks
from django.core.checks import CheckMessage

from recommender.checks.database import extension_mistakes
from recommender.checks.declaration import declaration_mistakes
from recommender.checks.settings import setting_mistakes, wiring_mistakes
from recommender.conf import config


def register() -> None:
    checks.register(check_set_up, "recommender")
    checks.register(check_database, "recommender", checks.Tags.database)


def check_set_up(**kwargs: Any) -> list[CheckMessage]:
    return list(setting_mistakes()) or [*wiring_mistakes(), *declaration_mistakes()]


def check_database(databases: Sequence[str] | None = None, **kwargs: Any) -> list[CheckMessage]:
    """`migrate` runs this first, so it says what to do before the migration can fail."""
    if not databases or any(setting_mistakes()) or config().DATABASE not in databases:
        return []
    return list(extension_mistakes())
