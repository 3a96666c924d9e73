import tracemalloc
from datetime import UTC, datetime

import pytest

from recommender.records import EventRecord, Kind
from recommender.sources.files import BadFile, Report, read_events

MOMENT = datetime(2024, 1, 31, 18, 0, tzinfo=UTC)


def kinds(path):
    return [(event.learner, event.kind.value) for event in read_events(path)]


@pytest.mark.parametrize(
    "time",
    [
        "2024-01-31T18:00:00Z",
        "2024-01-31 23:30+05:30",
        "2024-02-01 11:00+17:00",
        " 2024-01-31 18:00 ",
        "31/01/2024 18:00",
        "1/31/2024 6:00 PM",
        "31.01.2024 18:00:00",
        "2024/1/31 18:00",
        "Wednesday, 31 January 2024, 6:00 PM",
        "Wed Jan 31 2024 20:00:00 GMT+0200",
        "2024年1月31日 18:00",
        "1706724000",
        "1706724000000",
        "45322.75",
    ],
)
def test_spellings_of_a_time(file, time):
    events = read_events(file(f"learner;course;kind;time\n007;c;Viewed;{time}\n"))
    assert list(events) == [EventRecord("007", "c", Kind.VIEWED, MOMENT)]


def test_a_date_and_a_time_in_two_columns(file):
    [event] = read_events(file("User,Course,Date,Time\na,c,31/01/2024,6:00 PM\n"))
    assert event.time == MOMENT


def test_a_time_with_no_zone_is_in_that_of_the_site(file, settings):
    settings.TIME_ZONE = "Europe/Paris"
    assert next(read_events(file("learner,course,time\na,c,2024-01-31 19:00\n"))).time == MOMENT


def test_day_or_month_first_is_shown_by_the_file_or_asked_for(file):
    text = "learner,course,time\na,c,01/02/2024\n"
    with pytest.raises(BadFile, match=r"Line 2: the time '01/02/2024'.*--dates day-first"):
        list(read_events(file(text)))
    assert next(read_events(file(text), dates="month-first")).time.month == 1
    assert next(read_events(file(text + "b,c,13/02/2024\n"))).time.month == 2
    with pytest.raises(BadFile, match="Line 2"):
        list(read_events(file(text + "b,c,13/02/2024\nb,c,02/13/2024\n")))


def test_canvas_enrolments_leave_teachers_out(file):
    rows = ["a,student,active", "b,teacher,active", "c,TaEnrollment,active", "d,student,completed"]
    rows += ["e,student,deleted", "f,student,invited"]
    path = file("course_id,user_id,role,status\n" + "".join(f"1,{row}\n" for row in rows))
    assert kinds(path) == [("a", "enrolled"), ("d", "completed"), ("e", "dropped")]


def test_columns_for_completion_and_obligation(file):
    path = file("user,course,completed_at,mandatory\na,c,2024-01-31,no\nb,c,0000-00-00,yes\n")
    assert kinds(path) == [("a", "enrolled"), ("a", "completed"), ("b", "assigned")]


@pytest.mark.parametrize(
    ("row", "warning"),
    [("12.0,c,", "like 12.0"), ("a,c,1901-01-01", "before 1970"), ("a,c,2999-12-31", "in the future")],
)
def test_doubtful_values_are_reported(file, row, warning):
    report = Report()
    [event] = read_events(file(f"learner,course,time\n{row}\n"), report=report)
    assert event.learner == row.split(",")[0]
    assert warning in report.lines[-1]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (",c,viewed,", "the learner is missing"),
        ("a,#N/A,viewed,", "the course is missing"),
        ("a,c,liked,", "'liked' is not a kind"),
        ("a,c,viewed,2024-02-30", "is not a date"),
        ("a,c,viewed,March 2024", "is not a whole date"),
    ],
)
def test_a_bad_row_is_refused(file, row, message):
    with pytest.raises(BadFile, match=f"Line 3: .*{message}"):
        list(read_events(file(f"learner,course,kind,time\na,c,viewed,\n{row}\n")))


def test_events_are_streamed(file):
    path = file("learner,course,note\n" + f"a,c,{'x' * 1000}\n" * 5000)
    tracemalloc.start()
    count = sum(1 for _ in read_events(path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 5000
    assert peak < path.stat().st_size / 5
