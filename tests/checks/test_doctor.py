import secrets
from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, connections

from lms_site.models import Course
from recommender import tasks
from recommender.checks import check_database, database
from recommender.models import Snapshot, State
from recommender.services import health
from recommender.services.embedding import embed_pending

pytestmark = pytest.mark.django_db(databases=["default", "club"])


def doctor():
    output = StringIO()
    with suppress(CommandError):
        call_command("recommender_doctor", stdout=output)
        output.write("Passed")
    return output.getvalue()


def run(sql, alias="default"):
    with connections[alias].cursor() as cursor:
        cursor.execute(sql)


@pytest.fixture
def synced():
    Course.objects.create(key="docker", title="Docker")
    call_command("recommender_sync", verbosity=0)


def test_a_new_site_is_told_its_next_step():
    assert "Fix: Run: manage.py recommender_sync" in doctor()
    assert doctor().endswith("Passed")


def test_a_site_with_no_celery_is_told_of_cron(synced):
    assert "every minute: manage.py recommender_tick" in doctor()
    call_command("recommender_tick")
    assert "Background work: ok" in doctor()


def test_a_missing_schedule_and_a_missing_worker(synced, settings, monkeypatch):
    settings.CELERY_BROKER_URL = "memory://"
    monkeypatch.setattr(tasks, "send", lambda task: None)
    assert "E014" in doctor()
    tasks.tick()
    assert "E014" not in doctor()
    assert doctor().count("celery -A lms_site worker -Q embedding") == 1
    assert "Passed" not in doctor()
    health.beat(health.EMBEDDER)
    assert doctor().endswith("Passed")


def test_no_model(synced, settings, tmp_path):
    settings.RECOMMENDER = settings.RECOMMENDER | {"MODEL": str(tmp_path / "missing")}
    embed_pending()
    assert "E016" in doctor()


def test_a_changed_model(synced):
    State.objects.update(snapshot=Snapshot.objects.create(model="the/old-one", revision=0))
    assert "Lists use 'the/old-one' until" in doctor()


def test_migrations_on_the_wrong_alias():
    run("CREATE TABLE recommender_course (id integer)", "club")
    assert "W003: The database 'club' has recommender tables" in doctor()
    run("DROP TABLE recommender_course CASCADE")
    assert "migrate recommender zero --fake" in doctor()
    run("DELETE FROM django_migrations WHERE app = 'recommender'")
    assert "E012" in doctor()


def test_no_pgvector(monkeypatch):
    monkeypatch.setattr(database, "AVAILABLE", database.AVAILABLE.replace("'vector'", "'not there'"))
    assert "does not have pgvector" in doctor()


def test_no_right_to_enable_pgvector():
    run("DROP EXTENSION vector CASCADE")
    assert check_database(["default"]) == []
    role = f"plain_{secrets.token_hex(4)}"
    run(f"CREATE ROLE {role}; SET LOCAL ROLE {role}")
    [error] = check_database(["default"])
    assert error.hint.endswith(f'psql -d {connection.settings_dict["NAME"]} -c "CREATE EXTENSION vector"')
