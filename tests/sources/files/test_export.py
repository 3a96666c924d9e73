import io

from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.sources.files import read_learners, write_csv
from recommender.sources.files.export import escape, unescape


def test_formulas_become_text_and_numbers_stay_numbers():
    output = io.StringIO()
    write_csv(output, ["a"], [["=1+1", " @SUM(A1)", "-2+3", "\tx", -0.5, None, "C++"]])
    assert output.getvalue() == "a\r\n'=1+1,' @SUM(A1),'-2+3,'\tx,-0.5,,C++\r\n"


def test_exported_keys_can_be_read_again(file):
    output = io.StringIO()
    write_csv(output, ["learner"], [["@ana"], ["'=x"], ["o'neil"]])
    assert read_learners(file(output.getvalue())) == ["@ana", "'=x", "o'neil"]


@settings(derandomize=True, database=None)
@given(st.text("'=+-@\t 1a"))
def test_escaping_can_always_be_undone(text):
    assert unescape(escape(text)) == text
    assert not escape(text).lstrip().startswith(("=", "@"))
