"""Mistakes in the site's settings and URLs."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike, fspath
from typing import get_origin, get_type_hints

from django.apps import apps
from django.conf import settings
from django.core.checks import CheckMessage, Error, Warning
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connections, router
from django.urls import get_resolver

from recommender.conf import Config, config
from recommender.models import Course
from recommender.services.rates import RATE


def setting_mistakes() -> Iterator[CheckMessage]:
    """Those that leave nothing else worth checking."""
    if not isinstance(getattr(settings, "RECOMMENDER", {}), Mapping):
        yield Error("RECOMMENDER is not a dict.", hint="Write RECOMMENDER = {...}.", id="recommender.E002")
        return
    try:
        alias = config().DATABASE
    except ImproperlyConfigured as error:
        problem, _, fix = str(error).rpartition(". ")
        yield Error(f"{problem}.", hint=fix, id="recommender.E001")
        return
    if wrong := list(wrong_values()):
        yield from wrong
    elif alias not in connections:
        yield Error(
            f"RECOMMENDER['DATABASE'] is {alias!r}, which is not in DATABASES.",
            hint=f"Add it to DATABASES, or use one of {', '.join(connections)}.",
            id="recommender.E003",
        )
    elif connections[alias].vendor != "postgresql":
        yield Error(
            f"The recommender needs PostgreSQL, and {alias!r} is {connections[alias].display_name}.",
            hint="Keep it. Add a PostgreSQL database to DATABASES, and name that in RECOMMENDER['DATABASE'].",
            id="recommender.E004",
        )


def wrong_values() -> Iterator[CheckMessage]:
    for name, kind in get_type_hints(Config).items():
        value = getattr(config(), name)
        if get_origin(kind) is Sequence:
            fits, wanted = isinstance(value, list | tuple), "a list"
        elif kind in (int, float):
            fits, wanted = isinstance(value, int | kind) and value > 0, "a number above 0"
        elif name.endswith("_RATE"):
            fits, wanted = value is None or bool(RATE.fullmatch(str(value))), "a rate such as '600/min'"
        else:
            fits, wanted = isinstance(fspath(value) if isinstance(value, PathLike) else value, kind), "text"
        if not fits:
            yield Error(
                f"RECOMMENDER[{name!r}] is not {wanted}.", hint=f"Make it {wanted}.", id="recommender.E002"
            )


def wiring_mistakes() -> Iterator[CheckMessage]:
    alias = config().DATABASE
    used = {router.db_for_read(Course), router.db_for_write(Course)}
    if used != {alias} or (
        alias != DEFAULT_DB_ALIAS and router.allow_migrate_model(DEFAULT_DB_ALIAS, Course)
    ):
        yield Error(
            f"The recommender's tables are not kept to the database {alias!r}.",
            hint="Put 'recommender.routers.RecommenderRouter' first in DATABASE_ROUTERS.",
            id="recommender.E005",
        )
    if alias != DEFAULT_DB_ALIAS and (others := other_models_on(alias)):
        yield Error(
            f"The database {alias!r} also holds {others[0]}, which the router would keep from migrating.",
            hint="Give the recommender a database of its own, or use the default one.",
            id="recommender.E017",
        )
    if getattr(settings, "ROOT_URLCONF", None) and "recommender" not in get_resolver().namespace_dict:
        yield Warning(
            "The recommender's URLs are not included, and the widget needs them.",
            hint="Add path('recommender/', include('recommender.urls')) to the root urlpatterns.",
            id="recommender.W001",
        )


def other_models_on(alias: str) -> list[str]:
    models = [model for model in apps.get_models() if model._meta.app_label != "recommender"]
    return [model._meta.label for model in models if router.db_for_write(model) == alias]
