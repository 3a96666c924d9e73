import pytest

from recommender.sources.files import BadFile, read_learners


@pytest.mark.parametrize(
    "text",
    [
        "learner\n007\nana\n007\n",
        "\ufeff007\n\nana",
        "Name;User ID\nJ;007\nA;ana\n",
        "Spring term\nUSERNAME\n007\nana",
    ],
)
def test_a_column_or_a_bare_list(file, text):
    assert read_learners(file(text)) == ["007", "ana"]


def test_a_learner_in_a_bare_list_may_be_called_student(file):
    assert read_learners(file("ana\nstudent\nbo\n")) == ["ana", "student", "bo"]


def test_several_columns_need_a_header(file):
    with pytest.raises(BadFile, match="no column holds the learner"):
        read_learners(file("1,ana\n2,bo\n"))
