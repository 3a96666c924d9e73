"""What the host's learners did, read from one set of its rows."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db import Error
from django.db.models import F, Model

from recommender.host import Events
from recommender.records import Kind
from recommender.sources.host.catalog import Catalog
from recommender.sources.host.declared import about, queryset, same_table
from recommender.sources.host.meaning import Meaning
from recommender.sources.host.paths import Mistake, Path, column
from recommender.sources.host.queries import Statement
from recommender.sources.host.tally import Tally
from recommender.sources.host.users import Users


class Deed(NamedTuple):
    user: Any  # its primary key
    reference: Any  # what the row holds to name its course
    row: Any  # its primary key
    learner: str
    course: str
    kind: Kind
    time: datetime | None


class Activity:
    def __init__(self, declared: Events, catalog: Catalog, users: Users) -> None:
        if not isinstance(declared, Events):
            raise Mistake("It is not an Events.", "Write events=[Events(YourEnrolmentModel, ...)].")
        self.rows = queryset(declared.rows)
        self.model = self.rows.model
        with about("learner"):
            learner = leading_to(users.model, column(self.rows, declared.learner))
        with about("course"):
            course = column(self.rows, declared.course)
            self.refers_by_key = not course.fields[-1].related_model
            course_key = course.lookup
            if not self.refers_by_key:
                course_key = f"{leading_to(catalog.model, course).lookup}__{catalog.key.lookup}"
        self.pair = learner, course
        self.columns = [*map(identity, self.pair), "pk", f"{learner.lookup}__{users.key.lookup}", course_key]
        self.meanings = [Meaning(self.rows, declared)]
        # Activities that are alike in this can share a query.
        self.source = declared.rows, *self.columns

    @cached_property
    def getters(self) -> list[Any]:
        return [get for meaning in self.meanings for get in meaning.getters]

    @cached_property
    def statement(self) -> Statement | None:
        """None if a value needs the row itself, which is slower."""
        if not all(isinstance(get, Path) and get.is_column for get in self.getters):
            return None
        return Statement(
            self.rows.values_list(*map(F, [*self.columns, *(get.lookup for get in self.getters)]))
        )

    def deeds(
        self, users: Collection[Any], references: Collection[Any] | None, tally: Tally
    ) -> Iterator[Deed]:
        for user, reference, row, learner, course, *others in self.values(users, references):
            if learner in (None, "") or course in (None, ""):
                continue
            try:
                values = iter(others) if self.statement else (get(others[0]) for get in self.getters)
                for meaning in self.meanings:
                    if event := meaning.of(values):
                        yield Deed(user, reference, row, str(learner), str(course), *event)
            except Error:
                raise
            except Exception as error:  # the host's own code runs here, and one row must not stop the rest
                tally.problem(f"{self.model._meta.label} {row}: {str(error) or type(error).__name__}")

    def values(self, *among: Collection[Any] | None) -> Sequence[Any]:
        """The columns, and then the other values or the row that gives them."""
        if self.statement:
            return self.statement.rows(*among)
        names = {f"recommender_{place}": F(name) for place, name in enumerate(self.columns)}
        wanted = {
            f"{name}__in": list(each) for name, each in zip(names, among, strict=False) if each is not None
        }
        return [
            (*(getattr(row, name) for name in names), row)
            for row in self.rows.annotate(**names).filter(**wanted)
        ]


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
