"""CSV that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Protocol

# Apostrophes in front count too, so that escaping can always be undone.
FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@＝＋－＠])")
NUMBER = re.compile(r"[-+]\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def write_csv(output: Writable, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Write to a response, or to a text file opened with newline=""."""
    writer = csv.writer(output)
    writer.writerow(map(escape, header))
    writer.writerows(map(escape, row) for row in rows)


def escape(value: object) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    text = "" if value is None else str(value)
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell, 1) else cell
