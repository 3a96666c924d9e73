"""A file as a header and the rows under it."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from recommender.sources.cleaning.text import one_line, shown
from recommender.sources.files.headers import Columns, Layout, Positions
from recommender.sources.files.report import BadFile, Report
from recommender.sources.files.sheets import DELIMITERS, Row, Sheet, sheets_of

FilePath = str | PathLike[str]
TOP_ROWS = 30  # how far down the header may be
MAX_COLUMNS = 2**14
TOTALS = ("total", "total:", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "合计", "总计")
FOOTERS = {"```", *(spell(word) for word in TOTALS for spell in (str, str.upper, str.title, str.capitalize))}


class Table(NamedTuple):
    sheet: Sheet
    line: int
    header: list[str]
    positions: Positions

    def rows(self, report: Report) -> Iterator[Row]:
        """The rows with content, each as wide as the header."""
        header, width = self.header, len(self.header)
        with closing(self.sheet()) as rows:
            for line, cells in rows:
                if line <= self.line:
                    continue
                if len(cells) != width:
                    cells = self.fitted(line, cells)
                first = cells[0].strip()
                if first in FOOTERS and is_footer(first, cells[1:]):
                    report.note(line, f"footer: the row {shown(first)} is not data, so it was skipped")
                # Files that were joined end to end repeat their header.
                elif (first or "".join(cells).strip()) and not (
                    cells[-1].strip() == header[-1] and [trimmed(cell) for cell in cells] == header
                ):
                    yield line, cells

    def fitted(self, line: int, cells: list[str]) -> list[str]:
        width = len(self.header)
        if "".join(cells[width:]).strip():
            raise BadFile(
                f"the row has {len(cells)} cells, and the header has {width}. "
                "Put quotes around a cell that contains the delimiter.",
                line,
            )
        return cells[:width] + [""] * (width - len(cells))


class Candidate(NamedTuple):
    """A row that may be the header."""

    name: str
    table: Table
    misfits: int  # rows below it that are wider


def trimmed(cell: str) -> str:
    return cell.lstrip("\ufeff").strip()


def is_footer(first: str, others: list[str]) -> bool:
    """A pasted code fence, or a spreadsheet's totals: sums under some columns, and gaps under the rest."""
    return (first == "```" or "" in others) and not re.search(r"[^\W\d]", "".join(others))


def open_table(path: FilePath, layout: Layout, columns: Columns, encoding: str, report: Report) -> Table:
    if unknown := [field for field in columns if field not in layout.names]:
        raise BadFile(f"There is no field {shown(unknown[0])}. The fields are {', '.join(layout.names)}.")
    sheets = sheets_of(Path(path), encoding, layout.max_bytes)
    name, table, _ = best_header(sheets, layout, columns)
    check_header(table, layout, columns)
    if name not in DELIMITERS and len(sheets) > 1:
        report.layout.append(f"Read the sheet {shown(name)}, and ignored the others.")
    if table.line > 1:
        report.layout.append(f"The header is on line {table.line}. What is above it was ignored.")
    for field, places in table.positions.items():
        report.layout.append(f"Took {field} from {listed([table.header[place] for place in places])}.")
    used = {place for places in table.positions.values() for place in places}
    if ignored := [cell for place, cell in enumerate(table.header) if place not in used]:
        report.layout.append(f"Ignored {listed(ignored)}.")
    return table


def best_header(sheets: dict[str, Sheet], layout: Layout, columns: Columns) -> Candidate:
    """The row, under any delimiter or on any sheet, that names the most fields."""
    candidates: list[Candidate] = []
    errors = []
    for name, sheet in sheets.items():
        top: list[Row] = []
        try:
            with closing(sheet()) as rows:
                top.extend(islice((row for row in rows if "".join(row[1]).strip()), TOP_ROWS))
        except BadFile as error:  # a wrong delimiter upsets the quotes, and the right one will raise again
            errors.append(error)
        for line, cells in top:
            header = [trimmed(cell) for cell in cells[:MAX_COLUMNS]]
            misfits = sum(below > line and len(row) > len(header) for below, row in top)
            candidates.append(
                Candidate(name, Table(sheet, line, header, layout.match(header, columns)), misfits)
            )
    if not candidates:
        raise errors[0] if errors else BadFile("The file is empty.")

    def merit(candidate: Candidate) -> tuple[int, ...]:
        table = candidate.table
        complete = not layout.missing(table.positions)
        return complete, len(table.positions), -table.line, len(table.header), -candidate.misfits

    return max(candidates, key=merit)


def check_header(table: Table, layout: Layout, columns: Columns) -> None:
    found = f"The columns are {listed(table.header)}."
    for field, wanted in columns.items():
        if wanted and field not in table.positions:
            raise BadFile(f"there is no column {shown(wanted)} for {field}. {found}", table.line)
    if missing := layout.missing(table.positions):
        fields = missing[0]
        cause = f"no column holds the {' or the '.join(fields)}. {found}"
        raise BadFile(f"{cause} Name one with --column {fields[-1]}=HEADER.", table.line)
    for field, places in table.positions.items():
        if len(places) > 1 and field not in layout.joined:
            cause = f"{len(places)} columns are called {shown(table.header[places[0]])}. Rename all but one."
            raise BadFile(cause, table.line)


def listed(headers: list[str]) -> str:
    names = [shown(one_line(header)) if header else "an unnamed column" for header in headers[:40]]
    return ", ".join(names) + (f" and {len(headers) - 40} more" if len(headers) > 40 else "")
