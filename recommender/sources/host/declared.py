"""What every part of a declaration is read with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import router
from django.db.models import Manager, Model, QuerySet

from recommender.host import Value
from recommender.sources.host.paths import Mistake, parse


@contextmanager
def about(name: str) -> Iterator[None]:
    """Says which part of the declaration a mistake is in."""
    try:
        yield
    except Mistake as mistake:
        raise Mistake(f"{name}: {mistake.problem}", mistake.fix) from None


def queryset(rows: object) -> QuerySet[Any]:
    """The rows, on the database that takes their writes: a replica may not have a new one yet."""
    if isinstance(rows, type) and issubclass(rows, Model):
        rows = rows._default_manager
    if not isinstance(rows, Manager | QuerySet):
        raise Mistake(
            f"{type(rows).__name__} is not a model or a queryset.",
            "Pass the model class. For a many-to-many field, pass Course.students.through.",
        )
    rows = rows.all()
    if rows.query.is_sliced or rows.query.combinator:
        raise Mistake("A slice or a union cannot be filtered.", "Choose the rows with filter() and Q.")
    return rows.using(rows._db or router.db_for_write(rows.model))  # type: ignore[union-attr]


def getter(rows: QuerySet[Any], value: Value) -> Callable[[Any], Any]:
    return value if callable(value) else parse(rows, value)


def same_table(model: type[Model] | None, other: type[Model]) -> bool:
    """Whether the two are one model, or a proxy or child of the other, and so share primary keys."""
    if model is None:
        return False
    one, another = (each._meta.concrete_model or each for each in (model, other))
    return issubclass(one, another) or issubclass(another, one)
