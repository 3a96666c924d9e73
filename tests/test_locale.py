import gettext
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import recommender

PACKAGE = Path(recommender.__file__).parent
SPANISH = Path("locale/es/LC_MESSAGES/django.po")
ADMIN_AND_API = shutil.ignore_patterns("admin", "api", "models", "migrations", "management", "__pycache__")


def messages(package):
    with (package / SPANISH).open("rb") as file:
        return [message for message in read_po(file) if message.id]


def test_the_compiled_catalog_agrees_with_its_source():
    with (PACKAGE / SPANISH).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in messages(PACKAGE):
        context = f"{message.context}\x04" if message.context else ""
        if message.pluralizable:
            forms = [compiled.ngettext(context + message.id[0], "", count) for count in (1, 10**6, 2)]
            assert forms == list(message.string)
        else:
            assert compiled.gettext(context + message.id) == message.string
        assert not message.check()


@pytest.mark.skipif(not shutil.which("xgettext"), reason="Install gettext.")
def test_all_that_a_learner_reads_is_translated(tmp_path, monkeypatch):
    copy = shutil.copytree(PACKAGE, tmp_path / "recommender", ignore=ADMIN_AND_API)
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    subprocess.run([sys.executable, "-m", "django", "makemessages", "-l", "es"], cwd=copy, check=True)
    found = messages(copy)
    assert "Why this?" in [message.id for message in found]
    assert [message.id for message in found if message.fuzzy or not any(message.string)] == []
