from datetime import date

import pytest

from recommender.records import CourseRecord
from recommender.sources.files import BadFile, Report, read_courses


def test_moodle_export(file):
    text = "shortname,fullname,category,idnumber,summary,visible\nPY1,Python,3,,<p>Loops &amp; lists</p>,0\n"
    assert read_courses(file(text)) == [
        CourseRecord("PY1", "Python", description="Loops & lists", active=False)
    ]


def test_canvas_export(file):
    text = "course_id,short_name,long_name,status\n01,PY,Python,active\n02,GO,Go,deleted\n"
    assert read_courses(file(text)) == [CourseRecord("01", "Python"), CourseRecord("02", "Go", active=False)]


def test_several_columns_make_one_field(file):
    text = (
        "title,summary,course_description,subject,skills,course_effort,course_length\n"
        "A,Short,Long,Data,\"['SQL', 'R, advanced']\",2–4 hours per week,5 Weeks\n"
    )
    [course] = read_courses(file(text))
    assert course.description == "Short\nLong"
    assert course.tags == ("Data", "SQL", "R, advanced")
    assert course.duration == 15


def test_made_keys_do_not_depend_on_the_order_of_rows(file):
    rows = ["Python,MIT,a", "Python,ETH,b", "Python,ETH,c", "Go,ETH,d", "Go,ETH,d"]
    forwards, backwards = (
        {c.description: c.key for c in read_courses(file("\n".join(["title,institution,summary", *order])))}
        for order in (rows, rows[::-1])
    )
    assert forwards == backwards
    assert len(set(forwards.values())) == 4
    assert (forwards["a"], forwards["d"]) == ("Python (MIT)", "Go")


def test_one_key_on_rows_that_differ_names_both_lines_and_the_way_out(file):
    path = file("key,title\n1,A\n2,B\n1,C\n")
    with pytest.raises(BadFile, match=r"Line 4: the key '1' is also on line 2.*--column key="):
        read_courses(path)
    assert [course.key for course in read_courses(path, {"key": ""})] == ["A", "B", "C"]


def test_what_is_left_empty_is_reported_with_its_line(file):
    report = Report()
    courses = read_courses(file("key,title,level\na,,Introductory\nb,B,Wizard\n"), report=report)
    assert courses == [CourseRecord("a", "a", level="beginner"), CourseRecord("b", "B")]
    assert report.lines[-2] == "Line 2: title: missing, so the key stands in."
    assert report.lines[-1].startswith("Line 3: level: 'Wizard' is not a known level")


def test_an_ambiguous_date_is_not_guessed(file):
    path, report = file("key,title,published\na,A,01/02/2024\n"), Report()
    assert read_courses(path, report=report)[0].published is None
    assert "--dates day-first" in report.lines[-1]
    assert read_courses(path, dates="day-first")[0].published == date(2024, 2, 1)


@pytest.mark.parametrize(
    ("row", "message"),
    [(",,1", "neither a key nor a title"), ("a,A,maybe", "neither yes nor no"), ("1.2E+15,A,1", "rounded")],
)
def test_a_row_that_cannot_be_read_is_refused(file, row, message):
    with pytest.raises(BadFile, match=f"Line 2: .*{message}"):
        read_courses(file(f"key,title,active\n{row}\n"))


@pytest.mark.parametrize(
    "text",
    [
        "learner,course,kind,time\nann,py,completed,2026-01-02\n",
        "course_id,user_id,role,status\npy,7,student,active\n",
        "Email;Course name;Completed at\nann@example.org;Python;2026-01-02\n",
    ],
)
def test_a_file_of_events_is_not_taken_for_courses(file, text):
    with pytest.raises(BadFile, match="looks like a file of events"):
        read_courses(file(text))


def test_courses_may_name_their_owner(file):
    assert read_courses(file("course_id,title,user_id,level\npy,Python,7,beginner\n"))[0].key == "py"
    assert read_courses(file("course_id,title,user_id\npy,Python,7\n"), {"key": "course_id"})[0].key == "py"
