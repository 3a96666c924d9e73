"""The host's courses, read as its declaration says."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db.models import Model, QuerySet
from django.db.models.fields.files import FieldFile
from django.utils import translation

from recommender.host import Courses
from recommender.records import CourseRecord
from recommender.sources.cleaning import course_record
from recommender.sources.cleaning.course import READERS
from recommender.sources.host.declared import about, getter, queryset, same_table
from recommender.sources.host.paths import Mistake, Path, attribute, column, parse
from recommender.sources.host.queries import Statement

LISTS = {"description", "curriculum", "tags", "prerequisites"}
KEYS = {"group", "prerequisites"}


class Catalog:
    def __init__(self, declared: Courses) -> None:
        if not isinstance(declared, Courses):
            raise Mistake("courses is not a Courses.", "Write courses=Courses(YourCourseModel, ...).")
        self.rows = queryset(declared.rows)
        self.model = self.rows.model
        with about("key"):
            self.key = column(self.rows, declared.key)
        self.getters = {}
        for name in ("title", *READERS):
            if (value := getattr(declared, name)) is not None:
                with about(name):
                    self.getters[name] = getter(self.rows, value)
        if "url" not in self.getters and hasattr(self.model, "get_absolute_url"):
            self.getters["url"] = parse(self.rows, "get_absolute_url")
        with about("follow"):
            follow = [declared.follow] if isinstance(declared.follow, str) else declared.follow
            followed = [parse(self.rows, text) for text in follow]
        self.paths = [self.key, *followed, *(get for get in self.getters.values() if isinstance(get, Path))]

    def with_relations(self) -> QuerySet[Any]:
        lookups = {"__".join(map(attribute, path.relations)) for path in self.paths}
        return self.rows.prefetch_related(*sorted(lookups - {""})).order_by("pk")

    def key_of(self, row: Model) -> str:
        key = self.key(row)
        return "" if key is None else str(key.pk if isinstance(key, Model) else key)

    def existing(self, keys: Collection[str]) -> set[str]:
        return {str(key) for (key,) in self.keys.rows(keys)}

    @cached_property
    def keys(self) -> Statement:
        return Statement(self.rows.values_list(self.key.lookup))

    def record(self, row: Model, notes: list[str]) -> CourseRecord:
        # One language, whoever's request saved the course: translated fields and addresses depend on it.
        with translation.override(settings.LANGUAGE_CODE):
            values = {name: self.value(name, row) for name in self.getters}
            return course_record(values | {"key": self.key_of(row)}, notes)

    def value(self, name: str, row: Model) -> object:
        get = self.getters[name]
        value = get(row)
        if isinstance(value, list | tuple | set | QuerySet):
            members = [self.plain(name, member) for member in value]
            if name in LISTS:
                return sorted(members, key=str) if isinstance(value, set) else members
            value = next(iter(members), None)
        if name == "active":
            return value or False  # an empty published_at is not published
        if name == "level" and value is not None and isinstance(get, Path) and not get.rest:
            # A stored 1 or "B" means something only through its label.
            label = dict(getattr(get.fields[-1], "flatchoices", ())).get(value)
            return f"{value} {label}" if label else self.plain(name, value)
        return self.plain(name, value)

    def plain(self, name: str, value: object) -> object:
        if isinstance(value, FieldFile):
            return value.url if value else None
        if isinstance(value, Model):
            if name in KEYS:
                return self.key_of(value) if same_table(type(value), self.model) else str(value.pk)
            return str(value)
        return value
