"""Mistakes in the host's declaration."""

from collections.abc import Iterator
from contextlib import suppress

from django.contrib.auth.models import AnonymousUser
from django.core.checks import CheckMessage, Error, Warning
from django.db import Error as DatabaseError
from django.db.models import Manager, Model, QuerySet

from recommender.conf import config
from recommender.host import Audience
from recommender.sources.host.declared import same_table
from recommender.sources.host.meaning import Meaning
from recommender.sources.host.paths import Mistake, Path
from recommender.sources.host.site import site


def declaration_mistakes() -> Iterator[CheckMessage]:
    name = config().HOST
    try:
        declared = site()
    except Mistake as mistake:
        yield Error(mistake.problem, hint=mistake.fix, obj=name, id="recommender.E007")
        return
    except Exception as error:
        yield Error(
            f"RECOMMENDER['HOST'] could not be loaded: {type(error).__name__}: {error}",
            hint="Correct that module, or give the dotted path of a Host, as in 'courses.recommend.host'.",
            obj=name,
            id="recommender.E006",
        )
        return
    if declared is None:
        return
    for part, audience in (("visible_to", declared.visible_to), ("open_to", declared.open_to)):
        if audience and (problem := audience_problem(audience, declared.catalog.model)):
            yield Error(
                f"For a visitor, {part} {problem}",
                hint=f"Return a queryset of {declared.catalog.model._meta.label} for AnonymousUser too: "
                "test user.is_authenticated first.",
                obj=name,
                id="recommender.E008",
            )
    for part, key in (("key", declared.catalog.key), ("learner_key", declared.users.key)):
        if not is_unique(key):
            yield Warning(
                f"{part}: {key.lookup!r} is not unique, and rows that share it would be taken for one.",
                hint="Name a unique field, or 'pk'.",
                obj=name,
                id="recommender.W002",
            )
    for activity in declared.activities:
        for meaning in activity.meanings:
            yield from mistyped_statuses(meaning)


def mistyped_statuses(meaning: Meaning) -> Iterator[CheckMessage]:
    status = meaning.getters[0] if meaning.kinds else None
    field = status.fields[-1] if isinstance(status, Path) and status.is_column else None
    choices = dict(getattr(field, "flatchoices", ()))
    for value in meaning.kinds or ():
        if choices and value is not None and value not in choices:
            yield Warning(
                f"kinds: {value!r} is not one of the field's choices, and other statuses are no event.",
                hint=f"Use one of {', '.join(map(repr, choices))}.",
                obj=config().HOST,
                id="recommender.W011",
            )


def audience_problem(audience: Audience, model: type[Model]) -> str:
    try:
        with suppress(DatabaseError):  # its tables may not be migrated yet
            rows = audience(AnonymousUser())
            if not isinstance(rows, QuerySet | Manager):
                return f"returns {type(rows).__name__}, which is not a queryset."
            if not same_table(rows.model, model):
                return f"returns rows of {rows.model._meta.label}."
    except Exception as error:
        return f"raises {type(error).__name__}: {error}"
    return ""


def is_unique(path: Path) -> bool:
    return all(
        field.one_to_one
        or getattr(field, "unique", False)
        or any(tuple(each.fields) == (field.name,) for each in field.model._meta.total_unique_constraints)
        for field in path.fields
    )
