"""Which of the host's courses a person may see, and which of them they may enrol in."""

from collections.abc import Collection
from typing import Any

from django.db import router
from django.db.models import BooleanField, DateField

from recommender.sources.host.paths import Path
from recommender.sources.host.queries import unharmed
from recommender.sources.host.reuse import statement
from recommender.sources.host.site import Site


class Question:
    """One person's `visible_to` and `open_to`, as one query."""

    def __init__(self, site: Site, user: Any) -> None:
        key, active = site.catalog.key.lookup, site.catalog.getters.get("active")
        # Asking for `active` too hides an unpublished course at once, with no wait for a worker.
        flags = [active] if is_flag(active) else []
        self.has_active, self.has_open = bool(flags), bool(site.open_field or site.open_to)
        names = [path.lookup for path in (*flags, site.open_field) if isinstance(path, Path)]
        self.visible = statement(site.visible_to(user), *dict.fromkeys([key, *names]))
        self.open = statement(site.open_to(user), key) if site.open_to else None

    def answer(self, keys: Collection[str] | None) -> dict[str, bool]:
        rows = self.visible.rows(keys, also_in=self.open)
        if self.has_active:
            rows = [row for row in rows if row[1]]
        if self.has_open:
            return {str(row[0]): bool(row[-1]) for row in rows}
        return {str(row[0]): True for row in rows}

    def text(self) -> str:
        return repr([(part.alias, part.sql, part.params) for part in (self.visible, self.open) if part])


def is_flag(value: object) -> bool:
    return (
        isinstance(value, Path) and value.is_column and isinstance(value.fields[-1], BooleanField | DateField)
    )


def access(site: Site | None, user: Any, keys: Collection[str] | None) -> dict[str, bool]:
    if site is None or (keys is not None and not keys):
        return {}
    with unharmed(router.db_for_read(site.catalog.model)):
        return only(keys, Question(site, user).answer(keys))


def audience(site: Site | None, user: Any) -> str:
    if site is None:
        return ""
    with unharmed(router.db_for_read(site.catalog.model)):
        return Question(site, user).text()


def only(keys: Collection[str] | None, answer: dict[str, bool]) -> dict[str, bool]:
    """The database takes "007" for 7, and MySQL takes "a" for "A". Neither is the key asked about."""
    return answer if keys is None else {key: answer[key] for key in keys if key in answer}


class SharedAccess:
    """For a run over many learners: those whose query is the same share its answer."""

    REMEMBERED = 32

    def __init__(self, site: Site | None) -> None:
        self.site = site
        self.answers: dict[str, dict[str, bool] | None] = {}

    def __call__(self, user: Any, keys: Collection[str] | None) -> dict[str, bool]:
        if self.site is None:
            return {}
        question = Question(self.site, user)
        text = question.text()
        seen = text in self.answers
        answer = self.answers.pop(text, None)
        if answer is None and (seen or keys is None):
            answer = question.answer(None)
        self.answers[text] = answer
        if len(self.answers) > self.REMEMBERED:
            del self.answers[next(iter(self.answers))]
        return only(keys, question.answer(keys) if answer is None else answer)
