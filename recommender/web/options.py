"""A widget's options, as a template tag or the web component gives them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from recommender import limits
from recommender.engine.request import Wanted
from recommender.services.tracking import Surface
from recommender.sources.cleaning.text import InvalidValue, as_text, shown, split_list
from recommender.sources.cleaning.words import to_language, to_level

LAYOUTS = ("grid", "list")
AMOUNTS = ("min_duration", "max_duration", "min_price", "max_price")
NAMES = ("list", "course", "k", "layout", "heading", "heading_level", "language", "level", "tag", *AMOUNTS)
DEFAULT_LENGTH, COURSE_PAGE_LENGTH = 10, 5


class BadOption(ValueError):
    """The message is for whoever wrote the page."""


class Options(NamedTuple):
    surface: Surface
    course: str
    k: int
    layout: str
    heading: str | None  # None for the usual one
    heading_level: int
    wanted: Wanted


def as_texts(given: Mapping[str, Any]) -> dict[str, str]:
    """The options as they travel in an address. A list of filter values is joined by "|"."""
    return {
        name: "|".join(map(as_text, value)) + "|" if isinstance(value, list | tuple | set) else as_text(value)
        for name, value in given.items()
        if value is not None
    }


def parse(given: Mapping[str, str]) -> Options:
    return _parse(tuple(given.items()))


@lru_cache(maxsize=256)
def _parse(items: tuple[tuple[str, str], ...]) -> Options:
    for name, _ in items:
        _one_of(NAMES, name, "An option")
    given = {name: value for name, value in items if value or name == "heading"}
    surface = Surface(_one_of(tuple(Surface), given.get("list", Surface.FOR_YOU), "list"))
    if surface is not Surface.FOR_YOU and "course" not in given:
        raise BadOption("This list needs a course.")
    length = DEFAULT_LENGTH if surface is Surface.FOR_YOU else COURSE_PAGE_LENGTH
    return Options(
        surface,
        given.get("course", ""),
        int(_number("k", given.get("k", length), 1, limits.WIDGET_LENGTH)),
        _one_of(LAYOUTS, given.get("layout", "grid"), "layout"),
        given.get("heading"),
        int(_number("heading_level", given.get("heading_level", 2), 1, 6)),
        _wanted(given),
    )


def _wanted(given: dict[str, str]) -> Wanted:
    def values(name: str, clean: Any) -> tuple[str, ...]:
        try:
            return tuple(map(clean, split_list(given.get(name, ""), "|,")))
        except InvalidValue as error:
            raise BadOption(f"{name} {shown(given[name])} {error}.") from None

    amounts = {name: _number(name, given[name], 0, 1e12) for name in AMOUNTS if name in given}
    return Wanted(values("language", to_language), values("level", to_level), values("tag", str), **amounts)


def _one_of(choices: tuple[str, ...], value: str, name: str) -> str:
    if value not in choices:
        raise BadOption(f"{name} must be one of {', '.join(choices)}, not {shown(value)}.")
    return value


def _number(name: str, value: str | int, least: float, most: float) -> float:
    try:
        if least <= float(value) <= most:
            return float(value)
    except ValueError:
        pass
    raise BadOption(f"{name} must be a number from {least:g} to {most:g}, not {shown(value)}.")
