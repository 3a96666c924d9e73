"""What the host's learners did, read as one `Events` of its declaration says."""

from collections.abc import Callable, Collection, Iterator
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.contrib.auth import get_user_model
from django.db import Error
from django.db.models import F, Model
from django.utils import timezone

from recommender.host import Events
from recommender.records import Kind
from recommender.sources.cleaning.times import to_time
from recommender.sources.host.catalog import Catalog
from recommender.sources.host.declared import about, getter, queryset, same_table
from recommender.sources.host.paths import Mistake, Path, column
from recommender.sources.host.queries import Statement
from recommender.sources.host.tally import Tally

KIND_NAMES = ", ".join(Kind)
# The row's being there shows these. For any other kind, an empty `completed_at` means "not yet".
TIMELESS = (Kind.ENROLLED, Kind.ASSIGNED)


class Deed(NamedTuple):
    row: Any  # primary keys, as is `user`
    user: Any
    reference: Any  # what the row holds to name its course
    course: str
    kind: Kind
    time: datetime | None


class Activity:
    def __init__(self, declared: Events, catalog: Catalog) -> None:
        if not isinstance(declared, Events):
            raise Mistake("It is not an Events.", "Write events=[Events(YourEnrolmentModel, ...)].")
        self.rows = queryset(declared.rows)
        self.model = self.rows.model
        with about("learner"):
            self.learner = leading_to(get_user_model(), column(self.rows, declared.learner))
        with about("course"):
            self.course = column(self.rows, declared.course)
            self.course_key = self.course.lookup
            if self.course.fields[-1].related_model:
                self.course_key = f"{leading_to(catalog.model, self.course).lookup}__{catalog.key.lookup}"
        self.kinds = declared.kinds
        with about("kinds"):
            for kind in (self.kinds or {}).values():
                if kind not in tuple(Kind):
                    raise Mistake(f"{kind!r} is not a kind of event.", f"Use one of {KIND_NAMES}.")
        self.fixed = Kind(str(declared.kind)) if declared.kind in tuple(Kind) and not self.kinds else None
        self.getters: dict[str, Callable[[Any], Any]] = {}
        if not self.fixed:
            with about(f"kind (one of {KIND_NAMES}, or a path)"):
                self.getters["kind"] = getter(self.rows, declared.kind)
        if declared.time is not None:
            with about("time"):
                self.getters["time"] = getter(self.rows, declared.time)
        self.needs_time = declared.time is not None and self.fixed not in (None, *TIMELESS)

    @property
    def pair(self) -> tuple[Path, Path]:
        return self.learner, self.course

    @cached_property
    def columns(self) -> list[str]:
        learner, course = (identity(path) for path in self.pair)
        return [learner, "pk", course, self.course_key]

    @cached_property
    def statement(self) -> Statement | None:
        """None if a value needs the row itself, which is slower."""
        paths = [get for get in self.getters.values() if isinstance(get, Path) and get.is_column]
        if len(paths) < len(self.getters):
            return None
        names = [*self.columns, *(path.lookup for path in paths)]
        return Statement(self.rows.values_list(*map(F, names)))

    def deeds(self, users: Collection[Any], tally: Tally) -> Iterator[Deed]:
        for user, row, reference, course, *others in self.values(users):
            try:
                given = self.given(others)
                kind, time = self.fixed or self.kind_of(given["kind"]), given.get("time")
                if kind and course not in (None, "") and (time or not self.needs_time):
                    yield Deed(row, user, reference, str(course), kind, moment(time) if time else None)
            except Error:
                raise
            except Exception as error:  # the host's own code runs here, and one row must not stop the rest
                tally.problem(f"{self.model._meta.label} {row}: {str(error) or type(error).__name__}")

    def values(self, users: Collection[Any]) -> list[Any]:
        """The columns, and then the other values or the row that gives them."""
        if self.statement:
            return self.statement.rows(users)
        names = {f"recommender_{place}": F(name) for place, name in enumerate(self.columns)}
        rows = self.rows.filter(**{f"{self.columns[0]}__in": list(users)}).annotate(**names)
        return [(*(getattr(row, name) for name in names), row) for row in rows]

    def given(self, others: list[Any]) -> dict[str, Any]:
        if self.statement:
            return dict(zip(self.getters, others, strict=True))
        return {name: get(others[0]) for name, get in self.getters.items()}

    def kind_of(self, status: object) -> Kind | None:
        name = status if self.kinds is None else self.kinds.get(status)
        if name and name not in tuple(Kind):
            raise Mistake(
                f"The status {name!r} is not one of {KIND_NAMES}.",
                f'Say what each status means, as in kinds={{{name!r}: "enrolled"}}.',
            )
        return Kind(str(name)) if name else None


def identity(path: Path) -> str:
    """A relation as its primary key, even if the foreign key points at another field."""
    return f"{path.lookup}__pk" if path.fields[-1].related_model else path.lookup


def leading_to(model: type[Model], path: Path) -> Path:
    end = path.fields[-1].related_model
    if same_table(end, model):
        return path
    onward = [
        f"{path.lookup}__{field.name}"
        for field in (end._meta.get_fields() if end else ())
        if (field.many_to_one or field.one_to_one) and same_table(field.related_model, model)
    ]
    raise Mistake(
        f"{path.lookup!r} does not lead to {model._meta.label}.",
        f"Use {onward[0]!r}." if onward else "Follow foreign keys up to that model.",
    )


def moment(value: object) -> datetime:
    time = value if isinstance(value, datetime) else to_time(value)
    return time if time.tzinfo else timezone.make_aware(time, timezone.get_default_timezone())
