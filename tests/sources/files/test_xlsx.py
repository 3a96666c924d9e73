import subprocess
import sys
import zipfile
from datetime import UTC, date, datetime, time

import pytest

from recommender import limits
from recommender.sources.files import Report, read_courses, read_events

UNDER_A_CAP = """
import resource, sys
from recommender.sources.files.report import BadFile
from recommender.sources.files.xlsx import worksheets
from pathlib import Path
import psutil
cap = psutil.Process().memory_info().vms + 100 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    for sheet in worksheets(Path(sys.argv[1])).values():
        list(sheet())
except BadFile as error:
    print(error)
"""


def test_the_sheet_with_the_courses_is_found_and_its_cells_keep_their_meaning(xlsx):
    rows = [["Spring"], [], ["Key", "Title", "Published", "Active"], [7, 101.0, date(2024, 2, 1), False]]
    report = Report()
    [course] = read_courses(xlsx({"A4": "000"}, Notes=[["Read me"]], Courses=rows), report=report)
    assert (course.key, course.title, course.published, course.active) == (
        "007",
        "101",
        date(2024, 2, 1),
        False,
    )
    assert "Read the sheet 'Courses'" in report.lines[0]


def test_a_date_cell_and_a_time_cell_make_one_time(xlsx):
    [event] = read_events(
        xlsx(Sheet=[["user", "course", "date", "time"], [1, 2, date(2024, 2, 1), time(9, 30)]])
    )
    assert event.time == datetime(2024, 2, 1, 9, 30, tzinfo=UTC)


@pytest.mark.faults
@pytest.mark.parametrize(
    ("size", "message"),
    [(limits.UNPACKED_XLSX_BYTES + 1, "Unpacked, the workbook is over"), (50 * 2**20, "A row is over")],
)
def test_a_workbook_that_unpacks_too_far_is_refused_under_a_memory_cap(xlsx, tmp_path, size, message):
    part, large = "xl/worksheets/sheet1.xml", tmp_path / "large.xlsx"
    with (
        zipfile.ZipFile(xlsx(Sheet=[["title"]])) as small,
        zipfile.ZipFile(large, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in set(small.namelist()) - {part}:
            archive.writestr(name, small.read(name))
        start, end = small.read(part).split(b"</row>")
        with archive.open(part, "w") as sheet:
            sheet.writelines([start, *[b"<c/>" * 2**18] * (size // 2**20 + 1), b"</row>", end])
    command = [sys.executable, "-c", f"import django; django.setup(){UNDER_A_CAP}", large]
    assert message in subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stdout
