"""Tables for `recommender/admin/table.html`, and the figures in their cells."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

UNKNOWN = "–"


class Table(NamedTuple):
    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]  # each is headed by its first cell


def number(value: float | None, places: int = 0) -> str:
    if value is None:
        return UNKNOWN
    return number_format(f"{value:z.{places}f}", places, force_grouping=True)


def percent(part: float | None, whole: float = 1, places: int = 1) -> str:
    return UNKNOWN if part is None or not whole else f"{number(100 * part / whole, places)}%"


def link(address: str, text: object) -> SafeString:
    return format_html('<a href="{}">{}</a>', address, text)
