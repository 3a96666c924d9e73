"""The host's declaration, loaded and validated."""

from functools import cache
from typing import Any

from django.core.signals import setting_changed
from django.dispatch import receiver
from django.utils.module_loading import import_string

from recommender.conf import config
from recommender.host import Host
from recommender.sources.host.activity import Activity
from recommender.sources.host.catalog import Catalog
from recommender.sources.host.declared import about
from recommender.sources.host.paths import Mistake, column
from recommender.sources.host.users import Users


class Site:
    def __init__(self, host: Host) -> None:
        if not isinstance(host, Host):
            raise Mistake("HOST does not name a Host.", "Point it at a recommender.host.Host instance.")
        with about("courses"):
            self.catalog = Catalog(host.courses)
        with about("learner_key"):
            self.users = Users(host.learner_key)
        if not isinstance(host.events, list | tuple):
            raise Mistake("events is not a list.", "Write events=[Events(...)].")
        shared: dict[object, Activity] = {}
        for place, events in enumerate(host.events):
            with about(f"events[{place}]"):
                activity = Activity(events, self.catalog, self.users)
            if shared.setdefault(activity.source, activity) is not activity:
                shared[activity.source].meanings += activity.meanings
        self.activities = list(shared.values())
        if not callable(host.visible_to):
            raise Mistake("visible_to is not a function.", "Write visible_to=lambda user: a_queryset.")
        self.visible_to = host.visible_to
        self.open_to = host.open_to if callable(host.open_to) else None
        with about("open_to"):
            is_field = host.open_to is not None and not self.open_to
            self.open_field = column(self.catalog.rows, host.open_to) if is_field else None


@cache
def site() -> Site | None:
    """None for a site that declares no models, and gets its courses from files or REST."""
    name = config().HOST
    return Site(import_string(name)) if name else None


@cache
def users() -> Users:
    declared = site()
    return declared.users if declared else Users(None)


@receiver(setting_changed)
def _forget(setting: str, **kwargs: Any) -> None:
    if setting in ("RECOMMENDER", "AUTH_USER_MODEL"):
        site.cache_clear()
        users.cache_clear()
