import subprocess
import sys

from django.conf import settings

from lms_site.stored_secrets import stored_secret
from tests.support.processes import site_environment


def test_outside_the_demo_the_site_passes_the_deployment_checks(db, tmp_path):
    environment = site_environment(LMS_PLAIN_HTTP=None, LMS_SECRET_KEY=None, LMS_DATA_DIR=tmp_path)
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level=WARNING"]
    result = subprocess.run(command, cwd=settings.BASE_DIR, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert not (tmp_path / "postgres").exists()  # DATABASE_URL is set


def test_a_secret_is_private_lasting_and_its_own(tmp_path):
    secret = stored_secret(tmp_path / "one", 50)
    assert secret == stored_secret(tmp_path / "one", 50) != stored_secret(tmp_path / "two", 50)
    assert (tmp_path / "one").stat().st_mode & 0o077 == 0


def test_migrations_create_no_account(django_user_model):
    assert not django_user_model.objects.exists()
