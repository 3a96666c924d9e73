"""One course's raw values, made into a record."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from typing import Any

import orjson

from recommender import limits
from recommender.records import CourseRecord
from recommender.sources.cleaning.amounts import to_hours, to_price
from recommender.sources.cleaning.markup import plain_text
from recommender.sources.cleaning.text import (
    InvalidValue,
    Unreadable,
    as_text,
    clean_key,
    is_blank,
    items,
    one_line,
    shown,
    split_list,
    to_url,
    within,
)
from recommender.sources.cleaning.times import to_date
from recommender.sources.cleaning.words import to_boolean, to_language, to_level

# Markup and inline images can make HTML many times longer than its text.
HTML_LENGTH = 10 * limits.TEXT_LENGTH
TAG_SEPARATORS = "|;,"


def course_record(values: Mapping[str, object], notes: list[str]) -> CourseRecord:
    """A clean record. What it has to leave out is added to `notes`, each as "field: what happened"."""
    key = clean_key(values.get("key"))
    fields: dict[str, Any] = {}
    for name, read in READERS.items():
        value = values.get(name)
        if is_blank(value):
            continue
        try:
            fields[name] = read(value)
        except Unreadable as error:
            notes.append(f"{name}: {shown(value)} {error}, and was left empty")
        except InvalidValue as error:
            raise InvalidValue(f"{name}: {error}") from None
    titles = translations(values.get("title")) | translations(values.get("titles"))
    title = titles.pop("", "") or titles.get(fields.get("language", "")) or titles.get("en")
    title = title or (titles[min(titles)] if titles else "")
    if not title:
        notes.append("title: missing, so the key stands in")
    return CourseRecord(key=key, title=title or key, titles=titles, **fields)


def by_language(value: object) -> Mapping[object, object]:
    """Texts by language code, from a mapping or its JSON. Any other value goes under ""."""
    if isinstance(value, str) and value.startswith('{"'):
        with suppress(orjson.JSONDecodeError):
            value = orjson.loads(value)
    return value if isinstance(value, Mapping) else {"": value}


def translations(value: object) -> dict[str, str]:
    return {
        one_line(code).lower().replace("_", "-"): within(limits.TITLE_LENGTH, title, "the title")
        for code, text in by_language(value).items()
        if (title := one_line(text))
    }


def to_prose(value: object) -> str:
    parts = [as_text(part) for part in items(by_language(value)) if not is_blank(part)]
    within(HTML_LENGTH, "".join(parts), "the text with its markup")
    return within(limits.TEXT_LENGTH, "\n".join(filter(None, map(plain_text, parts))), "the text")


def to_tags(value: object) -> tuple[str, ...]:
    tags: dict[str, str] = {}
    for tag in map(one_line, split_list(value, TAG_SEPARATORS)):
        tags.setdefault(within(limits.TAG_LENGTH, tag, "a tag").casefold(), tag)
    if len(tags) > limits.TAGS_PER_COURSE:
        raise InvalidValue(f"there are {len(tags):,}, and the limit is {limits.TAGS_PER_COURSE:,}")
    return tuple(tags.values())


def to_keys(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(clean_key, split_list(value, "|"))))


def to_active(value: object) -> bool:
    """Never left empty when unreadable: a guess could show a course that is meant to be hidden."""
    return isinstance(value, date) or to_boolean(value)


READERS: dict[str, Callable[[object], object]] = {
    "description": to_prose,
    "curriculum": to_prose,
    "tags": to_tags,
    "level": to_level,
    "language": to_language,
    "duration": to_hours,
    "price": to_price,
    "url": to_url,
    "image": to_url,
    "group": clean_key,
    "prerequisites": to_keys,
    "published": to_date,
    "active": to_active,
}
