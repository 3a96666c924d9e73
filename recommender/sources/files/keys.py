"""Keys, and what spreadsheets do to them."""

import re

from recommender.sources.cleaning import InvalidValue, clean_key
from recommender.sources.files.export import unescape
from recommender.sources.files.report import Report
from recommender.sources.files.table import trimmed

NO_KEY = {"", "NULL", "\\N", "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"}
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d\d")
REFORMATTED = re.compile(r"\d+\.00?|[1-9]\d{0,2}(,\d{3})+")


def key_in(cell: str, name: str, report: Report) -> str:
    key = unescape(trimmed(cell))
    if key in NO_KEY:
        raise InvalidValue(f"the {name} is missing")
    if ROUNDED.fullmatch(key):
        raise InvalidValue(f"a spreadsheet has rounded the {name} to {key}. Export that column as text")
    if REFORMATTED.fullmatch(key):
        report.warn(
            f"The {name} column has keys written like 12.0 or 1,200. They were kept as written, so they do "
            "not match 12 or 1200. If a spreadsheet did that, export the column as text."
        )
    return clean_key(key)
