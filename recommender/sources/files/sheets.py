"""The ways in which a file may be a grid of text: one per delimiter, or one per worksheet."""

import codecs
import csv
import json
from collections.abc import Callable, Generator, Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from recommender import limits
from recommender.sources.files.report import BadFile

Row = tuple[int, list[str]]  # the line on which it starts, and its cells
Sheet = Callable[[], Generator[Row, None, None]]

DELIMITERS = ",;\t|"


def sheets_of(path: Path, encoding: str) -> dict[str, Sheet]:
    """Readings of the file, by the name of the worksheet or by the delimiter."""
    try:
        if not path.is_file():
            raise BadFile(f"There is no file at {path}.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise BadFile(f"The file is over the limit of {limits.FILE_BYTES // 2**20:,} MB. Split it.")
        with path.open("rb") as file:
            start = file.read(4)
    except OSError as error:
        raise BadFile(f"{path} cannot be opened: {error.strerror}.") from None
    if start == b"PK\x03\x04":
        from recommender.sources.files.xlsx import worksheets  # openpyxl is slow to import

        return worksheets(path)
    if start == b"\xd0\xcf\x11\xe0":
        raise BadFile("This is an old .xls file, or it has a password. Save it as plain xlsx or CSV.")
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise BadFile(f"{encoding!r} is not a known encoding. Examples: cp1252, gb18030, utf-16.") from None
    if codecs.lookup(encoding).name == "utf-8" or start.startswith(codecs.BOM_UTF8):
        encoding = json.detect_encoding(start)  # follows a byte-order mark
    return {delimiter: partial(csv_rows, path, encoding, delimiter) for delimiter in DELIMITERS}


def csv_rows(path: Path, encoding: str, delimiter: str) -> Generator[Row, None, None]:
    # The limit belongs to the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_LINE_LENGTH))
    line = 1
    with path.open(encoding=encoding, newline="") as file:
        reader = csv.reader(short_lines(file), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise BadFile(
                f"a quoted cell is not closed properly ({error}). "
                'Put quotes around the whole cell, and write a quote inside it as "".',
                line,
            ) from None
        except UnicodeError:
            raise BadFile(
                f"the text is not {encoding.removesuffix('-sig')}. Save the file as UTF-8, or name its "
                "encoding: --encoding cp1252 for Western European Excel, gb18030 for Chinese.",
                undecodable_line(path, encoding),
            ) from None


def short_lines(file: TextIO) -> Iterator[str]:
    limit = limits.FILE_LINE_LENGTH
    for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
        if len(line) > limit:
            raise BadFile(f"the line is over the limit of {limit:,} characters.", number)
        yield line


def undecodable_line(path: Path, encoding: str) -> int:
    """Text is decoded in blocks, so the error itself does not know its line."""
    with path.open(encoding=encoding, errors="replace", newline="") as file:
        try:
            return next((number for number, line in enumerate(short_lines(file), 1) if "\ufffd" in line), 1)
        except UnicodeError:
            return 1
