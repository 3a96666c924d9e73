"""Worksheets as rows of text."""

import re
import warnings
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from recommender import limits
from recommender.sources.files.report import BadFile
from recommender.sources.files.sheets import Row, Sheet

EXCEL_ROWS = 2**20
BLOCK_BYTES = 2**20
CELL_PARTS = re.compile(r"xl/(worksheets/[^/]+|sharedStrings)\.xml")


def worksheets(path: Path) -> dict[str, Sheet]:
    check_size(path)
    with workbook(path) as book:
        names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return {name: partial(worksheet_rows, path, name) for name in names}


def check_size(path: Path) -> None:
    with refusing_damage(), zipfile.ZipFile(path) as archive:
        # zipfile never unpacks more than the size that an entry declares.
        if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_XLSX_BYTES:
            megabytes = limits.UNPACKED_XLSX_BYTES // 2**20
            raise BadFile(f"Unpacked, the workbook is over the limit of {megabytes:,} MB. Save it as CSV.")
        # openpyxl builds each row whole, in many times the row's size.
        for name in filter(CELL_PARTS.fullmatch, archive.namelist()):
            with archive.open(name) as part:
                unbroken = 0
                while block := part.read(BLOCK_BYTES):
                    is_broken = any(end in block for end in (b"row>", b"si>", b"hyperlink "))
                    unbroken = 0 if is_broken else unbroken + len(block)
                    if unbroken > limits.FILE_LINE_LENGTH:
                        raise BadFile(f"A row is over the limit of {limits.FILE_LINE_LENGTH:,} characters.")


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part causes
        raise BadFile(
            f"The file is not a readable xlsx workbook ({error}). Save it as xlsx or CSV."
        ) from None


@contextmanager
def workbook(path: Path) -> Iterator[Any]:
    # Given a path, openpyxl would judge the file by its extension, and uploads have none.
    with refusing_damage(), path.open("rb") as file:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            yield book


def worksheet_rows(path: Path, name: str) -> Generator[Row]:
    with workbook(path) as book:
        sheet = book[name]
        sheet.reset_dimensions()  # some programs write a wrong size, which would cut rows off
        for line, cells in enumerate(sheet.iter_rows(), 1):
            if line > EXCEL_ROWS:
                raise BadFile(f"The sheet has more than Excel's {EXCEL_ROWS:,} rows. Save it as CSV.")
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
