"""Processes to kill. A moment is a message to the database, so it suits a machine of any speed."""

import json
import os
import random
import signal
import subprocess
import sys
from contextlib import suppress
from select import select

from django.conf import settings

from tests.faults.servers import database_url_at
from tests.support.waiting import wait_until


class Victims:
    """Runs one command at a time, behind a relay to the database."""

    def __init__(self, site):
        self.relay = site.database_relay()
        self.forks = subprocess.Popen(
            [sys.executable, "-m", "tests.faults.site.forks"],
            cwd=settings.BASE_DIR,
            env=site.environment(DATABASE_URL=database_url_at(self.relay.port)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        site.enter_context(self.forks)
        site.callback(os.killpg, self.forks.pid, signal.SIGKILL)

    def start(self, *command):
        self.first_message = self.relay.messages
        self.forks.stdin.write(f"{json.dumps(command, default=str)}\n".encode())
        self.pid = int(self.forks.stdout.readline())

    def run(self, *command):
        self.start(*command)
        assert int(self.forks.stdout.readline()) == 0

    def kill(self):
        """Returns False if it had ended by itself."""
        if not self.has_ended():
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
        status = int(self.forks.stdout.readline())
        self.relay.recover()
        assert status in (0, -signal.SIGKILL)
        return status != 0

    def has_ended(self):
        return select([self.forks.stdout], [], [], 0)[0]

    def kill_at(self, moment, *command):
        self.relay.hang_after(moment)
        self.start(*command)
        wait_until(lambda: self.relay.is_hanging or self.has_ended(), "the moment")
        if not self.kill():  # this run was shorter than the one that was measured
            self.kill_at(random.randrange(1, moment), *command)

    def moments(self, count):
        """Within the run that has just ended: one in each of so many equal parts."""
        length = self.relay.messages - self.first_message
        moments = [1 + int((part + random.random()) * length / count) for part in range(count)]
        print(f"Killing at {moments} of {length} messages")
        return moments
