"""Which column holds which field."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from recommender import limits
from recommender.sources.cleaning.text import shown
from recommender.sources.cleaning.words import folded
from recommender.sources.files.report import BadFile

Columns = Mapping[str, str]  # field -> header, or "" to leave the field out
Positions = dict[str, list[int]]


@dataclass(frozen=True)
class Layout:
    """The fields of one kind of file."""

    names: dict[str, str]  # field -> its usual headers, best first
    needs: tuple[tuple[str, ...], ...]  # one field of each group must be there
    joined: tuple[str, ...] = ()  # fields that take every column that fits, not only the best
    prefix: str = ""  # what any usual header may start with, as in "course_title"
    max_bytes: int = limits.FILE_BYTES

    def match(self, header: list[str], columns: Columns) -> Positions:
        names = [simplified(cell) for cell in header]
        positions = {field: named(wanted, header, names) for field, wanted in columns.items() if wanted}
        taken = {place for places in positions.values() for place in places}
        for field, usual in self.names.items():
            if field in columns:
                continue
            for name in usual.split():
                for spelling in (name, self.prefix + name):
                    places = [at for at, cell in enumerate(names) if cell == spelling and at not in taken]
                    if places and (field in self.joined or field not in positions):
                        positions.setdefault(field, []).extend(places)
                        taken.update(places)
        return {field: places for field, places in positions.items() if places}

    def missing(self, positions: Positions) -> list[tuple[str, ...]]:
        return [group for group in self.needs if not any(field in positions for field in group)]


def simplified(header: str) -> str:
    return re.sub(r"[\W_]", "", folded(header[:200]))


def named(wanted: str, header: list[str], names: list[str]) -> list[int]:
    exact = [place for place, cell in enumerate(header) if cell.strip() == wanted]
    return exact or [place for place, name in enumerate(names) if name and name == simplified(wanted)]


def parse_columns(pairs: Iterable[str]) -> dict[str, str]:
    """Columns from texts such as "title=Course name"."""
    columns = {}
    for pair in filter(str.strip, pairs):
        field, equals, header = pair.partition("=")
        field = field.strip().lower()
        if not equals:
            raise BadFile(f"Write a column as field=header, such as title=Name, and not {shown(pair)}.")
        if field in columns:
            raise BadFile(f"The field {shown(field)} is given more than one column.")
        columns[field] = header.strip()
    return columns
