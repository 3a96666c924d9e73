import io
import json

import pytest
from django.core.management import CommandError, call_command

from recommender.models import Event
from tests.support.catalog import did

pytestmark = pytest.mark.django_db


def test_export_prints_one_learner_as_json(capsys):
    did("007", "completed", "python-0")
    did("7", "completed", "guitar-0")
    call_command("recommender_learner", "export", "007")
    assert [row["course"] for row in json.loads(capsys.readouterr().out)["event"]] == ["python-0"]
    call_command("recommender_learner", "export", "07")
    assert "Nothing is held on '07'" in capsys.readouterr().err


@pytest.mark.parametrize(("typed", "options"), [("yes\n", []), ("", ["--no-input"])])
def test_erase_asks_first(monkeypatch, typed, options):
    did("ada", "viewed", "python-0")
    did("bob", "viewed", "python-0")
    monkeypatch.setattr("sys.stdin", io.StringIO(f"no\n{typed}"))
    with pytest.raises(CommandError, match="Nothing was erased"):
        call_command("recommender_learner", "erase", "ada")
    assert Event.objects.count() == 2
    call_command("recommender_learner", "erase", "ada", *options)
    assert Event.objects.get().learner == "bob"
