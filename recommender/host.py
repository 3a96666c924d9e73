"""How a site describes its own models to the recommender. docs/hosts.md is the reference."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from django.db.models import Model, QuerySet

__all__ = ["Courses", "Events", "Host"]

# A path such as "tags__name" or "get_absolute_url", or a function of the row.
Value = str | Callable[[Any], object]
Audience = Callable[[Any], QuerySet[Any]]


@dataclass(frozen=True, eq=False)
class Courses:
    """Where the catalog is: a model or a queryset, and where each of a course's values comes from."""

    rows: type[Model] | QuerySet[Any]
    _: KW_ONLY
    key: str = "pk"
    title: Value = "title"
    description: Value | None = None
    curriculum: Value | None = None
    tags: Value | None = None
    level: Value | None = None
    language: Value | None = None
    duration: Value | None = None
    price: Value | None = None
    url: Value | None = None
    image: Value | None = None
    group: Value | None = None
    prerequisites: Value | None = None
    published: Value | None = None
    active: Value | None = None
    follow: Sequence[str] = ()  # relations that functions and methods read, such as "modules__lessons"


@dataclass(frozen=True, eq=False)
class Events:
    """Rows that say what a learner did: a model, a queryset, or a many-to-many's `through`."""

    rows: type[Model] | QuerySet[Any]
    _: KW_ONLY
    learner: str = "user"  # a path to the user model
    course: str = "course"  # a path to the course model, or to a column that holds the course's key
    kind: Value = "enrolled"  # a kind's name, or where to find it
    kinds: Mapping[Any, str] | None = None  # the site's own statuses; one that is left out is no event
    time: Value | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Host:
    courses: Courses
    events: Sequence[Events] = ()
    visible_to: Audience  # called with AnonymousUser for a visitor
    open_to: Audience | str | None = None  # or a boolean field; by default, all that is visible
    learner_key: str | None = None  # a field of the user; by default, its USERNAME_FIELD
