import pytest
from django.core.management import CommandError, call_command

from recommender.models import Course, Event

pytestmark = pytest.mark.django_db


def test_the_options_reach_the_import(tmp_path, capsys):
    path = tmp_path / "courses.csv"
    path.write_text("Intitulé;published\nCafé;01/02/2024\n", encoding="cp1252")
    arguments = ["courses", str(path), "--column", "title=intitulé", "--encoding=cp1252", "--dates=day-first"]
    call_command("recommender_import", *arguments, "--dry-run")
    assert not Course.objects.exists()
    call_command("recommender_import", *arguments)
    assert Course.objects.values_list("title", "published__month").get() == ("Café", 2)
    assert "Took title from 'Intitulé'." in capsys.readouterr().out


def test_a_bad_file_fails_the_command(tmp_path):
    path = tmp_path / "events.csv"
    path.write_text("learner,course,kind\na,c,viewed\na,c,liked\n")
    with pytest.raises(CommandError, match=r"(?s)Line 3: 'liked' is not a kind.*Nothing was stored"):
        call_command("recommender_import", "events", str(path))
    assert not Event.objects.exists()
