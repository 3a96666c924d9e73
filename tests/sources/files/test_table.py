import pytest

from recommender import limits
from recommender.records import CourseRecord
from recommender.sources.files import BadFile, Report, parse_columns, read_courses

CLEAN = "key,title,level\n007,Café,beginner\nb,Docker,advanced\n"
COURSES = [CourseRecord("007", "Café", level="beginner"), CourseRecord("b", "Docker", level="advanced")]
SAVED_AS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "Excel": "\ufeffsep=;\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "quoted after a BOM": '\ufeff"key","title","level"\n"007","Café","beginner"\n"b","Docker","advanced"',
    "other headers": CLEAN.replace("key,title,level", "Course ID, COURSE_TITLE ,Difficulty"),
    "course beside title": CLEAN.replace("key", "course"),
    "title above": "Courses, spring term\nTitle\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "two files joined": CLEAN + "\ufeff" + CLEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "totals": CLEAN + "Total,,2\n",
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(file, text):
    assert read_courses(file(text)) == COURSES


def test_a_course_may_be_called_total(file):
    assert read_courses(file("key,title,level\nTotal,Total recall,\n"))[0].title == "Total recall"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "gb18030"])
def test_another_encoding_must_be_named(file, encoding):
    path = file(CLEAN, encoding)
    with pytest.raises(BadFile, match=r"not utf-8.*--encoding"):
        read_courses(path)
    assert read_courses(path, encoding=encoding) == COURSES


@pytest.mark.parametrize("good_rows", [1, 5000])
def test_a_wrong_byte_is_found_on_its_line(file, good_rows):
    text = "key,title\n" + "".join(f"{n},Course\n" for n in range(good_rows)) + "x,Café\n"
    with pytest.raises(BadFile, match=f"Line {good_rows + 2}: the text is not utf-8"):
        read_courses(file(text, "cp1252"))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "empty"),
        ("a,b\n1,2\n", {}, "Line 1: no column holds the key or the title.*--column title=HEADER"),
        ("key,title\na,Loops, lists\n", {}, "Line 2: the row has 3 cells"),
        ('key,title\na,"Two\nlines"\nb,"Open\nc,C\n', {}, "Line 4: a quoted cell is not closed"),
        ("title,Title\na,b\n", {}, "2 columns are called"),
        (CLEAN, {"columns": {"title": "Name"}}, "no column 'Name' for title"),
        (CLEAN, {"columns": {"colour": "title"}}, "no field 'colour'"),
        (CLEAN, {"encoding": "rot13"}, "not a known encoding"),
        (b"\xd0\xcf\x11\xe0", {}, "old .xls"),
        (b"PK\x03\x04", {}, "not a readable xlsx"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(file, content, options, message):
    with pytest.raises(BadFile, match=message):
        read_courses(file(content), **options)


def test_the_report_says_which_column_was_taken_for_what(file):
    report = Report()
    columns = parse_columns(["title=标题", "level="])
    courses = read_courses(file("标题,level,热度\n算法,7,9\n"), columns, report=report)
    assert courses == [CourseRecord("算法", "算法")]
    assert report.lines[:2] == ["Took title from '标题'.", "Ignored 'level', '热度'."]


def test_files_past_a_limit_are_refused(file):
    path = file("key,title\na," + "x" * limits.FILE_LINE_LENGTH)
    with pytest.raises(BadFile, match="Line 2: the line is over the limit"):
        read_courses(path)
    with path.open("r+b") as sparse:
        sparse.truncate(limits.COURSE_FILE_BYTES + 1)
    with pytest.raises(BadFile, match="file is over the limit"):
        read_courses(path)
