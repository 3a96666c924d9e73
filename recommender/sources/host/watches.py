"""Which of the host's rows bear on which courses and learners."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from django.db.models import F, Model

from recommender.sources.host.activity import identity
from recommender.sources.host.declared import queryset
from recommender.sources.host.paths import Path
from recommender.sources.host.queries import Statement, unharmed
from recommender.sources.host.site import Site
from recommender.sources.host.users import Users


class Subject(Enum):
    COURSE = auto()  # (course's pk, key): the row is the course
    PART = auto()  # (course's pk,): the row is a lesson, a tag or the like
    DEED = auto()  # (user's pk, reference to the course)
    USER = auto()  # (user's pk, key)


@dataclass(eq=False)
class Watch:
    """A model whose rows matter, and how to get from one row to the values that its subject names."""

    subject: Subject
    model: type[Model]
    start: type[Model]  # the model that the lookups start from
    to_row: str
    to_values: list[str]
    attributes: list[str] | None = None  # where the row itself holds the values
    reads: set[str] | None = None  # the only fields that matter, if that is known
    moves: bool = True  # whether a save can take the row from one subject to another
    throughs: set[type[Model]] = field(default_factory=set)

    @cached_property
    def statement(self) -> Statement:
        return Statement(
            queryset(self.start._base_manager).values_list(*map(F, [self.to_row, *self.to_values]))
        )

    @cached_property
    def label(self) -> str:
        """Where a row keeps what it was, between the signals before and after its save."""
        return f"_recommender_{id(self)}"

    def cares_for(self, saved_fields: Collection[str] | None) -> bool:
        return saved_fields is None or self.reads is None or not self.reads.isdisjoint(saved_fields)

    def stored(self, pks: list[Any]) -> list[tuple[Any, ...]]:
        with unharmed(self.statement.alias):
            return [tuple(values) for _, *values in self.statement.rows(pks)]

    def held(self, row: Model) -> list[tuple[Any, ...]]:
        if self.attributes is None:
            return self.stored([row.pk])
        return [tuple(getattr(row, name) for name in self.attributes)]


def own(subject: Subject, model: type[Model], *paths: Path, reads: set[str] | None = None) -> Watch:
    """A watch on values that are reached from the row itself."""
    is_local = all(len(path.fields) == 1 and holds_identity(path.fields[0]) for path in paths)
    attributes = [path.fields[0].attname for path in paths] if is_local else None
    moves = not (is_local and all(path.fields[0].primary_key for path in paths))
    return Watch(subject, model, model, "pk", list(map(identity, paths)), attributes, reads, moves)


def holds_identity(field: Any) -> bool:
    return getattr(field, "concrete", False) and (not field.is_relation or field.target_field.primary_key)


def primary_key(model: type[Model]) -> Path:
    return Path((model._meta.pk,), ())


def names(field: Any) -> set[str]:
    return {field.name, getattr(field, "attname", field.name)}


def watches(site: Site | None, users: Users) -> Iterator[Watch]:
    yield own(
        Subject.USER, users.model, primary_key(users.model), users.key, reads=names(users.key.fields[0])
    )
    if site:
        catalog = site.catalog
        course = own(Subject.COURSE, catalog.model, primary_key(catalog.model), catalog.key)
        yield course
        yield from parts(course, catalog.paths)
        by_pair = {(each.model, *(path.lookup for path in each.pair)): each for each in site.activities}
        for activity in by_pair.values():
            yield own(Subject.DEED, activity.model, *activity.pair)


def parts(course: Watch, paths: list[Path]) -> list[Watch]:
    """A watch for each model that the paths pass through."""
    found: dict[str, Watch] = {}
    for path in paths:
        near = course
        for depth, relation in enumerate(path.relations, 1):
            lookup = Path(path.fields[:depth], ()).lookup
            far = found.setdefault(
                lookup,
                Watch(
                    Subject.PART, relation.related_model, course.model, f"{lookup}__pk", ["pk"], reads=set()
                ),
            )
            # A course's teacher is saved at each login, which is no reason to read the course again.
            is_named = depth < len(path.fields) and (relation.many_to_one or relation.concrete)
            far.reads = far.reads | names(path.fields[depth]) if is_named and far.reads is not None else None
            far.moves = not (relation.concrete or relation.many_to_many)
            if far.moves and depth == 1 and holds_identity(relation.remote_field):
                far.attributes = [relation.remote_field.attname]
            if relation.many_to_many:
                through = getattr(relation, "through", None) or relation.remote_field.through
                near.throughs.add(through)
                far.throughs.add(through)
                found |= explicit(through, near, course)
            near = far
    return list(found.values())


def explicit(through: type[Model], near: Watch, course: Watch) -> dict[str, Watch]:
    """Watches on a many-to-many's own model, whose rows can be saved like any other."""
    prefix = near.to_row.removesuffix("pk")
    return {
        f"{prefix}{relation.name}": Watch(
            Subject.PART, through, course.model, f"{prefix}{relation.name}__pk", ["pk"]
        )
        for relation in near.model._meta.related_objects
        if relation.related_model is through and not through._meta.auto_created
    }
