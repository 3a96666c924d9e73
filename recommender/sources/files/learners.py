"""Lists of learners."""

import re
from pathlib import Path

from recommender.sources.cleaning import InvalidValue
from recommender.sources.files.events import LEARNER_NAMES
from recommender.sources.files.headers import Layout
from recommender.sources.files.keys import key_in
from recommender.sources.files.report import BadFile, Report
from recommender.sources.files.sheets import UTF8, sheets_of
from recommender.sources.files.table import FilePath, Table, best_header, check_header

LEARNERS = Layout(names={"learner": f"{LEARNER_NAMES} learners users students key id"}, needs=(("learner",),))


def read_learners(path: FilePath, encoding: str = UTF8, report: Report | None = None) -> list[str]:
    """The different keys of a learner column, or of a bare list, in the file's order. Raises BadFile."""
    report = report or Report()
    table = best_header(sheets_of(Path(path), encoding, LEARNERS.max_bytes), LEARNERS, {}).table
    whole = table._replace(line=0, header=[""] * len(table.header), positions={"learner": [0]})
    if len(table.header) == 1 and (not table.positions or starts_with_key(whole, table.line)):
        table = whole
    check_header(table, LEARNERS, {})
    keys = {}
    for line, cells in table.rows(report):
        try:
            keys[key_in(cells[table.positions["learner"][0]], "learner", report)] = line
        except InvalidValue as error:
            raise BadFile(f"{error}.", line) from None
    return list(keys)


def starts_with_key(table: Table, header_line: int) -> bool:
    """Whether a key comes before the supposed header, which is then a learner called "student", say."""
    for line, cells in table.sheet():
        if line >= header_line:
            break
        if len(cells) == 1 and re.fullmatch(r"[\w.@+-]+", cells[0].strip()) and line == header_line - 1:
            return True
    return False
