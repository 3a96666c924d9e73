"""Paths such as "modules__lessons__title", followed through models and through their rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import ForeignObjectRel, JSONField, Manager, Model, QuerySet


class Mistake(Exception):
    """Something wrong in the host's declaration, and how to put it right."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem} {fix}")
        self.problem, self.fix = problem, fix


@dataclass(frozen=True)
class Path:
    fields: tuple[Any, ...]  # the leading steps that are model fields
    rest: tuple[str, ...]  # then attributes, methods or JSON keys

    @property
    def lookup(self) -> str:
        return "__".join(field.name for field in self.fields)

    @property
    def relations(self) -> list[Any]:
        return [field for field in self.fields if field.related_model]

    @property
    def is_many(self) -> bool:
        return any(field.many_to_many or field.one_to_many for field in self.fields)

    @property
    def is_column(self) -> bool:
        """Whether the database can give the one value, with no row loaded."""
        return not self.rest and not self.is_many

    def __call__(self, row: Model) -> Any:
        """The row's value: a list if the path passes a to-many relation, and None if it ends early."""
        values: list[Any] = [row]
        for name in (*map(attribute, self.fields), *self.rest):
            values = [found for value in values for found in step(value, name) if found is not None]
        return values if self.is_many or len(values) > 1 else next(iter(values), None)


def parse(rows: QuerySet[Any], text: object) -> Path:
    if not isinstance(text, str):
        raise Mistake(f"{text!r} is not a field path.", 'Name a field, as in "slug" or "student__user".')
    names = text.replace(".", "__").split("__")
    model, fields = rows.model, []
    while names and model and (field := fields_by_name(model).get(names[0])):
        fields.append(field)
        model = field.related_model
        del names[0]
    if names and model:
        if not hasattr(model, names[0]) and (fields or names[0] not in rows.query.annotations):
            known = sorted(field.name for field in model._meta.get_fields())
            likely = get_close_matches(names[0], [*known, *dir(model)], n=1)
            raise Mistake(
                f"{model._meta.label} has no field or attribute {names[0]!r}.",
                f"Did you mean {likely[0]!r}?" if likely else f"Its fields are {', '.join(known)}.",
            )
    elif names and not (isinstance(fields[-1], JSONField) or fields[-1].is_relation or names == ["url"]):
        raise Mistake(
            f"{fields[-1].name!r} is not a relation, so {names[0]!r} cannot follow it.",
            f"End the path at {fields[-1].name!r}, or use a function of the row.",
        )
    return Path(tuple(fields), tuple(names))


def column(rows: QuerySet[Any], text: object) -> Path:
    """A path that queries can select and filter by."""
    path = parse(rows, text)
    if not path.is_column:
        raise Mistake(
            f"{text!r} is not one database value for each row.",
            "Name a field, reached through foreign keys or one-to-one fields if need be.",
        )
    return path


def fields_by_name(model: type[Model]) -> dict[str, Any]:
    fields = model._meta.get_fields()
    return {"pk": model._meta.pk} | {
        name: field
        for field in fields
        for name in (getattr(field, "attname", field.name), attribute(field), field.name)
    }


def attribute(field: Any) -> str:
    return (field.get_accessor_name() if isinstance(field, ForeignObjectRel) else None) or field.name


def step(value: Any, name: str) -> list[Any]:
    if isinstance(value, Mapping):
        return [value.get(name)]
    try:
        found = getattr(value, name) if value or isinstance(value, Model) else None  # an empty file
    except ObjectDoesNotExist:
        return []
    if callable(found) and not isinstance(found, Manager):
        found = found()
    if isinstance(found, Manager):
        rows = found.all()
        # Without an order, the same lessons could come back as another text.
        return list(rows) if rows.ordered else sorted(rows, key=lambda row: row.pk)
    return [found]
