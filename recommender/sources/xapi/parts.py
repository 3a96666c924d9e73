"""Typed parts of a statement's JSON. Each reader raises InvalidValue, naming the path."""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from recommender import limits
from recommender.sources.cleaning import InvalidValue
from recommender.sources.cleaning.text import as_text, shown, within

Json = dict[str, Any]


def mapping(value: object, path: str) -> Json:
    if not isinstance(value, dict):
        raise InvalidValue(f"{path} must be an object")
    return value


def text(value: object, path: str) -> str:
    if not isinstance(value, str) or not as_text(value):
        raise InvalidValue(f"{path} must be a string that is not empty")
    return as_text(value)


def key(value: object, path: str) -> str:
    # PHP turns a numeric user id into a JSON number.
    return within(limits.KEY_LENGTH, text(str(value) if type(value) is int else value, path), path)


def uuid(value: object, path: str) -> UUID:
    try:
        return UUID(text(value, path))
    except ValueError:
        raise InvalidValue(f"{path} must be a UUID, and not {shown(value)}") from None


def moment(value: object, path: str) -> datetime:
    try:
        time = datetime.fromisoformat(text(value, path))
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except ValueError, OverflowError:
        raise InvalidValue(f"{path} must be an ISO 8601 time, and not {shown(value)}") from None
