"""Event files, read as a stream."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import lru_cache, partial
from operator import itemgetter

from django.utils.timezone import get_default_timezone

from recommender.records import EventRecord, Kind
from recommender.sources.cleaning import InvalidValue
from recommender.sources.cleaning.text import Unreadable, is_blank, shown
from recommender.sources.cleaning.words import NO, YES, folded
from recommender.sources.files.dates import Dates
from recommender.sources.files.headers import Columns, Layout
from recommender.sources.files.keys import key_in
from recommender.sources.files.kinds import kind_of
from recommender.sources.files.report import BadFile, Report
from recommender.sources.files.sheets import UTF8
from recommender.sources.files.table import FilePath, open_table

LEARNER_NAMES = "learner learnerkey learnerid userid studentid username user student employeeid email"
EVENTS = Layout(
    names={
        "learner": LEARNER_NAMES,
        "course": "course coursekey courseid coursecode courseshortname shortname course1 itemid courseurl"
        " coursetitle coursename",
        "kind": "kind event eventtype action verb status enrolmentstatus enrollmentstatus completionstatus",
        "time": "time timestamp datetime date eventtime eventdate occurredat enrolledat enrolledon"
        " enrolmentdate enrollmentdate dateenrolled timeenrolled createdat created timecreated",
        "date": "date eventdate day",  # beside a time that is only a time of day
        "completed": "completed completedat completedon completiondate datecompleted timecompleted",
        "role": "role rolename role1",
        "mandatory": "mandatory ismandatory required compulsory",
        "active": "active isactive",
    },
    needs=(("learner",), ("course",)),
)
TIME_OF_DAY = re.compile(r"\s*\d\d?:\d\d[\d:.]*[A-Za-z. ]*")
REMEMBERED = 2**16  # cleaned keys and kinds


def read_events(
    path: FilePath,
    columns: Columns | None = None,
    encoding: str = UTF8,
    dates: str | None = None,
    report: Report | None = None,
) -> Iterator[EventRecord]:
    """The file's events, in its order and in constant memory. Iterating raises BadFile."""
    report = report or Report()
    table = open_table(path, EVENTS, columns or {}, encoding, report)
    if not {"time", "date"} & table.positions.keys():
        report.layout.append("No column holds the time, so the order of the rows is the order of the events.")
    if "kind" not in table.positions:
        report.layout.append("No column holds the kind, so every row is an enrolment.")
    # A field with no column is read from these cells, which are added to every row.
    defaults = ["enrolled", ""]
    place = dict.fromkeys(EVENTS.names, -1) | {"kind": -2} | {f: at[0] for f, at in table.positions.items()}
    main_cells = itemgetter(*(place[field] for field in ("learner", "course", "time", "date", "completed")))
    kind_cells = itemgetter(*(place[field] for field in ("kind", "role", "mandatory", "active")))
    read_learner = lru_cache(REMEMBERED)(partial(key_in, name="learner", report=report))
    read_course = lru_cache(REMEMBERED)(partial(key_in, name="course", report=report))
    read_kind = lru_cache(REMEMBERED)(kind_of)
    read_time = time_reader(Dates(table, ["time", "date", "completed"], dates), report)

    for line, cells in table.rows(report):
        cells = cells + defaults
        try:
            kind = read_kind(*kind_cells(cells))
            if type(kind) is not Kind:
                report.note(line, kind)
                continue
            learner, course, time, day, completed = main_cells(cells)
            if day and (not time or TIME_OF_DAY.fullmatch(time)):
                time = f"{day.removesuffix(' 00:00:00')} {time}".strip()  # xlsx dates come with a midnight
            event = EventRecord(
                read_learner(learner), read_course(course), kind, read_time(time) if time else None
            )
            if completed:
                yield from with_completion(event, completed, read_time)
            else:
                yield event
        except InvalidValue as error:
            cause = str(error)
            raise BadFile(cause if cause.endswith("=") else f"{cause}.", line) from None


def with_completion(
    event: EventRecord, cell: str, read_time: Callable[[str], datetime | None]
) -> list[EventRecord]:
    """The events of a row that also says whether, or when, the course was completed."""
    if is_blank(cell) or folded(cell) in NO - {"completed"}:
        return [event]
    if folded(cell) in YES | {"completed"}:
        time = event.time
    elif not (time := read_time(cell)):  # a database's way to write "never"
        return [event]
    completion = event._replace(kind=Kind.COMPLETED, time=time)
    return [completion] if event.kind is Kind.COMPLETED else [event, completion]


def time_reader(dates: Dates, report: Report) -> Callable[[str], datetime | None]:
    zone = get_default_timezone()
    now = datetime.now(UTC)

    def read_other(text: str) -> datetime | None:
        if is_blank(text) or text.strip() in ("0", "0000-00-00", "0000-00-00 00:00:00"):  # Moodle and MySQL
            return None
        try:
            return dates.read(text)
        except Unreadable as error:
            raise InvalidValue(f"the time {shown(text)} {error}") from None

    def read(text: str) -> datetime | None:
        try:
            time = datetime.fromisoformat(text) if text[4:5] == "-" else read_other(text)
        except InvalidValue, BadFile:
            raise
        except ValueError:
            time = read_other(text)
        if time is None:
            return None
        if not 1970 <= time.year < 9999:
            report.warn("Some times are before 1970 or in 9999, and were read as no time.")
            return None
        time = (time if time.tzinfo else datetime.combine(time, time.time(), zone)).astimezone(UTC)
        if time > now:
            report.warn("Some times are in the future. Those events count as having happened now.")
        return time

    return read
