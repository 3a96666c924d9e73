"""The ways in which a file may be a grid of text: one per delimiter, or one per worksheet."""

import csv
from collections.abc import Callable, Generator, Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from recommender import limits
from recommender.sources.files.report import BadFile

Row = tuple[int, list[str]]  # the line on which it starts, and its cells
Sheet = Callable[[], Generator[Row]]

UTF8 = "utf-8-sig"  # with or without a byte-order mark
DELIMITERS = ",;\t|"


def sheets_of(path: Path, encoding: str, max_bytes: int) -> dict[str, Sheet]:
    """Readings of the file, by the name of the worksheet or by the delimiter."""
    try:
        if not path.is_file():
            raise BadFile(f"There is no file at {path}.")
        if path.stat().st_size > max_bytes:
            raise BadFile(f"The file is over the limit of {max_bytes // 2**20:,} MB. Split it.")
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
    except LookupError, ValueError:
        raise BadFile(f"{encoding!r} is not a known encoding. Examples: cp1252, gb18030, utf-16.") from None
    return {delimiter: partial(csv_rows, path, encoding, delimiter) for delimiter in DELIMITERS}


def csv_rows(path: Path, encoding: str, delimiter: str) -> Generator[Row]:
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
        except UnicodeError as error:
            # Text is decoded a block ahead of the reader.
            ahead = error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
            raise BadFile(
                f"the text is not {encoding.removesuffix('-sig')}. Save the file as UTF-8, or name its "
                "encoding with --encoding: cp1252 for Western European Excel, utf-16 for Excel's "
                "Unicode Text, gb18030 for Chinese.",
                reader.line_num + ahead + 1,
            ) from None


def short_lines(file: TextIO) -> Iterator[str]:
    limit = limits.FILE_LINE_LENGTH
    for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
        if len(line) > limit:
            raise BadFile(f"the line is over the limit of {limit:,} characters.", number)
        yield line
