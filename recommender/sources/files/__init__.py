"""Courses, events and lists of learners from CSV and xlsx files."""

from recommender.sources.files.courses import read_courses
from recommender.sources.files.dates import DATE_ORDERS
from recommender.sources.files.events import read_events
from recommender.sources.files.export import write_csv
from recommender.sources.files.headers import parse_columns
from recommender.sources.files.importing import CONTENTS, Imported, import_file
from recommender.sources.files.learners import read_learners
from recommender.sources.files.report import BadFile, Report
from recommender.sources.files.sheets import UTF8

__all__ = [
    "CONTENTS",
    "DATE_ORDERS",
    "UTF8",
    "BadFile",
    "Imported",
    "Report",
    "import_file",
    "parse_columns",
    "read_courses",
    "read_events",
    "read_learners",
    "write_csv",
]
