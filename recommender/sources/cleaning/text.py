"""Keys, lines, lists and addresses."""

import ast
import re
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from recommender import limits

# PostgreSQL can store neither NUL nor half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
PLACEHOLDERS = {"", "-", "na", "n/a", "#n/a", "nan", "none", "null", "\\n"}


class InvalidValue(ValueError):
    """A value that no record can be made from. The message says why."""


class Unreadable(InvalidValue):
    """A value that an optional field can do without."""


def shown(value: object) -> str:
    """A value, quoted and short enough for a message."""
    text = str(value)
    return repr(text if len(text) <= 60 else f"{text[:60]}…")


def as_text(value: object) -> str:
    return "" if value is None else UNSTORABLE.sub("", str(value)).strip()


def one_line(value: object) -> str:
    return " ".join(as_text(value).split())


def is_blank(value: object) -> bool:
    """Whether a value is empty, or one of the words that exports write for nothing."""
    return value is None or (isinstance(value, str) and as_text(value).lower() in PLACEHOLDERS)


def within(limit: int, text: str, name: str) -> str:
    if len(text) > limit:
        raise InvalidValue(f"{name} has {len(text):,} characters, and the limit is {limit:,}")
    return text


def clean_key(value: object) -> str:
    """A learner's or course's key: the text as written, without the spaces around it."""
    key = as_text(value)
    if not key:
        raise InvalidValue("the key is empty")
    return within(limits.KEY_LENGTH, key, "the key")


def items(value: object) -> list[object]:
    """The members of a collection or of a list written as "['a', 'b']". Any other value stands alone."""
    if isinstance(value, str):
        text = value.strip()
        if text.startswith("[") and text.endswith("]") and len(text) <= limits.TEXT_LENGTH:
            # MemoryError and RecursionError are how the parser refuses deep nesting.
            with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
                with warnings.catch_warnings(action="ignore"):
                    members = ast.literal_eval(text.replace("\\/", "/"))
                return [member for member in members if as_text(member)]
        return [value]
    if isinstance(value, Mapping):
        return [member for members in value.values() for member in items(members)]
    return list(value) if isinstance(value, Iterable) else [value]


def split_list(value: object, separators: str) -> list[str]:
    """A list's members. Plain text is split at the first of the separators that it contains."""
    members = items(value)
    if isinstance(value, str) and members == [value]:
        separator = next((mark for mark in separators if mark in value), separators[0])
        members = list(value.split(separator))
    return [as_text(member) for member in members if not is_blank(member)]


def to_url(value: object) -> str:
    url = as_text(value)
    with suppress(ValueError):
        # Browsers skip control characters in a scheme, so they could hide "javascript:".
        if url.isprintable() and urlsplit(url).scheme in ("", "http", "https"):
            return within(limits.URL_LENGTH, url, "the address")
    raise Unreadable(f"is not an http(s) or relative address of up to {limits.URL_LENGTH:,} characters")
