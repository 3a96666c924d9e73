"""The host's users and courses, as the recommender knows them."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import nullcontext
from functools import cache, partial
from itertools import batched
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import connections
from django.db.models import Model

from recommender.services.viewer import Viewer
from recommender.sources.host.access import SharedAccess, access, audience
from recommender.sources.host.declared import same_table
from recommender.sources.host.queries import possible, unharmed
from recommender.sources.host.site import site, users

USERS_AT_ONCE = 1_000


def learner_key(user: Any) -> str | None:
    """None for a visitor, and for a user whose key field is empty."""
    return users().key_of(user) or None if user is not None and user.is_authenticated else None


def course_key(course: object) -> str:
    """The key of one of the host's courses, of one of the recommender's own, or a key as it is."""
    declared = site()
    if declared and isinstance(course, Model) and same_table(course._meta.model, declared.catalog.model):
        return declared.catalog.key_of(course)
    return str(getattr(course, "key", course.pk if isinstance(course, Model) else course))


def viewer_for(user: Any) -> Viewer:
    user = AnonymousUser() if user is None else user
    return Viewer(
        learner_key(user),
        partial(access, site(), user),
        partial(group_names, user),
        partial(audience, site(), user),
    )


def viewer_for_key(key: str) -> Viewer:
    """The host's user is looked up only if something depends on it."""
    user = cache(lambda: users_by_key([key]).get(key) or AnonymousUser())
    declared = site()
    return Viewer(
        key,
        lambda keys: access(declared, user(), keys) if declared else {},
        lambda: group_names(user()),
        lambda: audience(declared, user()),
    )


def viewers_for_keys(keys: Iterable[str]) -> Iterator[Viewer]:
    """A viewer for each key, in order. They share answers, so they are for one run and not to be kept."""
    shared = SharedAccess(site())
    for batch in batched(keys, USERS_AT_ONCE, strict=False):
        found = users_by_key(batch, *(["groups"] if hasattr(users().model, "groups") else []))
        for key in batch:
            user = found.get(key) or AnonymousUser()
            yield Viewer(key, partial(shared, user), partial(group_names, user))


def users_by_key(keys: Collection[str], *prefetched: str) -> dict[str, Any]:
    people = users()
    with unharmed(people.rows.db):
        wanted = possible(people.by_key.fields[0], keys, connections[people.rows.db])
        rows = people.rows.filter(**{f"{people.key.lookup}__in": wanted})
        if people.key.relations:
            rows = rows.select_related("__".join(field.name for field in people.key.relations))
        return {people.key_of(user): user for user in rows.prefetch_related(*prefetched)}


def group_names(user: Any) -> frozenset[str]:
    if not (user.is_authenticated and hasattr(user, "groups")):
        return frozenset()
    groups = user.groups.all()
    is_prefetched = groups._result_cache is not None
    with nullcontext() if is_prefetched else unharmed(groups.db):
        return frozenset(group.name for group in groups)
