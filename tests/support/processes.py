"""Real processes of the demo site, on the test database."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection

from tests.support.waiting import wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def database_url():
    """The test database. Other processes see only what is committed, so use `transactional_db`."""
    return urlsplit(settings.DATABASE_URL)._replace(path=f"/{connection.settings_dict['NAME']}").geturl()


def site_environment(**overrides):
    """Variables for manage.py, celery or gunicorn. An override of None removes the variable."""
    values = {**os.environ, "DJANGO_SETTINGS_MODULE": "lms_site.settings", "DATABASE_URL": database_url()}
    return {name: str(value) for name, value in (values | overrides).items() if value is not None}


class Process:
    """`python ARGUMENTS`, or another program, in a process group of its own, with its output in a file."""

    def __init__(self, arguments, log, environment, program=sys.executable):
        self.log = log
        with log.open("w") as output:
            self.popen = subprocess.Popen(
                [program, *map(str, arguments)],
                cwd=settings.BASE_DIR,
                env=environment | {"PYTHONUNBUFFERED": "1"},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def wait_for(self, text, seconds=120):
        wait_until(lambda: text in self.output or self.popen.poll() is not None, repr(text), seconds)
        assert text in self.output, self.output
        return self

    def kill(self):
        """kill -9, children included."""
        if self.popen.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()
