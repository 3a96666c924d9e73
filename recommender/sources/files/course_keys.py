"""One key for each different row of a course file."""

from collections import Counter
from hashlib import sha256
from typing import NamedTuple

from recommender import limits
from recommender.sources.cleaning.text import is_blank, one_line, shown
from recommender.sources.files.report import BadFile, Report


class CourseRow(NamedTuple):
    line: int
    key: str  # empty if the file gives none
    values: dict[str, str]
    content: bytes  # a digest of the whole row


def digest(cells: dict[str, str]) -> bytes:
    return sha256(ascii(sorted((name, one_line(cell)) for name, cell in cells.items())).encode()).digest()


def with_keys(rows: list[CourseRow], report: Report) -> list[CourseRow]:
    """Merge identical rows, and give a key to those that have none."""
    distinct: dict[str | bytes, CourseRow] = {}
    for row in rows:
        first = distinct.setdefault(row.key or row.content, row)
        if first.content != row.content:
            raise BadFile(
                f"the key {shown(row.key)} is also on line {first.line}, and the two rows differ. Remove or "
                "change one, name another key with --column key=HEADER, or have keys made with --column key=",
                row.line,
            )
        if first is not row:
            report.note(row.line, f"repeats: the same as line {first.line}, so the two were merged")
    choices = {row.line: possible_keys(row) for row in distinct.values()}
    uses = Counter(key for keys in choices.values() for key in keys)
    return [
        row if row.key else row._replace(key=next((key for key in keys if uses[key] == 1), keys[-1]))
        for row, keys in zip(distinct.values(), choices.values(), strict=True)
    ]


def possible_keys(row: CourseRow) -> list[str]:
    """Keys that do not depend on the order of rows. The earlier ones survive more edits."""
    if row.key:
        return [row.key]
    url, title, provider = (one_line(row.values.get(field)) for field in ("url", "title", "provider"))
    keys = [
        url if url.startswith(("http://", "https://", "/")) else "",
        title,
        "" if is_blank(provider) else f"{title} ({provider})",
        f"{title[:200]} ({row.content.hex()[:12]})",
    ]
    return [key for key in dict.fromkeys(keys) if 0 < len(key) <= limits.KEY_LENGTH]
