"""Worksheets as rows of text."""

import re
import warnings
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from recommender import limits
from recommender.sources.files.report import BadFile
from recommender.sources.files.sheets import Row, Sheet

EXCEL_ROWS = 2**20


def worksheets(path: Path) -> dict[str, Sheet]:
    with workbook(path) as book:
        names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return {name: partial(worksheet_rows, path, name) for name in names}


@contextmanager
def workbook(path: Path) -> Iterator[Any]:
    try:
        with path.open("rb") as file:
            # zipfile never unpacks more than the size that an entry declares.
            if (
                sum(entry.file_size for entry in zipfile.ZipFile(file).infolist())
                > limits.UNPACKED_XLSX_BYTES
            ):
                megabytes = limits.UNPACKED_XLSX_BYTES // 2**20
                raise BadFile(
                    f"Unpacked, the workbook is over the limit of {megabytes:,} MB. Save it as CSV."
                )
            with warnings.catch_warnings(action="ignore"):  # about styles and extensions
                book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            with closing(book):
                yield book
    except BadFile:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part causes
        raise BadFile(
            f"The file is not a readable xlsx workbook ({error}). Save it as xlsx or CSV."
        ) from None


def worksheet_rows(path: Path, name: str) -> Generator[Row, None, None]:
    with workbook(path) as book:
        sheet = book[name]
        sheet.reset_dimensions()  # some programs write a wrong size, which would cut rows off
        for line, cells in enumerate(islice(sheet.iter_rows(), EXCEL_ROWS), 1):
            yield line, [cell_text(cell) for cell in cells]


def cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, timedelta):
        return f"{value.total_seconds():.0f} seconds"
    if type(value) in (int, float) and value == int(value):
        # A key such as 007 may be stored as 7 with the format "000".
        width = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0
        return str(int(value)).zfill(width)
    if isinstance(value, str):
        return unescape(value)  # Excel writes a carriage return as _x000D_
    return str(value)
