"""Courses, events and lists of learners from CSV and xlsx files."""

from recommender.sources.files.courses import read_courses
from recommender.sources.files.dates import DATE_ORDERS
from recommender.sources.files.events import read_events
from recommender.sources.files.headers import parse_columns
from recommender.sources.files.learners import read_learners
from recommender.sources.files.report import BadFile, Report

__all__ = [
    "DATE_ORDERS",
    "BadFile",
    "Report",
    "parse_columns",
    "read_courses",
    "read_events",
    "read_learners",
]
