"""The demo's child processes. None outlives it, and one data folder has one demo."""

import fcntl
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management import CommandError

from lms_site.demo.lifeline import GRACE_SECONDS


class Children:
    def __init__(self, logs: Path, lock: IO[str]) -> None:
        self.logs, self.lock = logs, lock
        self.started: list[subprocess.Popen[bytes]] = []
        self.services: dict[str, subprocess.Popen[bytes]] = {}

    def manage(self, *arguments: str) -> None:
        """Run a command in a process of its own, which gives back the encoder's memory when it ends."""
        if self._start(["manage", *arguments]).wait():
            raise CommandError(f"{arguments[0]} failed. Run the demo again to retry.")

    def serve(self, name: str, arguments: Sequence[str], *descriptors: int) -> None:
        with (self.logs / f"{name}.log").open("w") as log:
            self.services[name] = self._start(arguments, log, descriptors)

    def check(self) -> None:
        for name, process in self.services.items():
            if process.poll() is not None:
                log = self.logs / f"{name}.log"
                last_lines = log.read_text(errors="replace").splitlines()[-8:]
                raise CommandError("\n".join([f"The {name} process stopped. {log} ends with:", *last_lines]))

    def stop(self) -> None:
        running = [process for process in self.started if process.returncode is None]
        for process in self.started:
            assert process.stdin
            process.stdin.close()  # the lifeline
        deadline = time.monotonic() + GRACE_SECONDS
        for process in running:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - time.monotonic()))
        for process in {*running, *self.services.values()}:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # and whatever it left behind
            process.wait()

    def _start(
        self, arguments: Sequence[str], log: IO[str] | None = None, descriptors: Sequence[int] = ()
    ) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-u", "-m", "lms_site.demo.lifeline", *arguments],
            cwd=settings.BASE_DIR,
            env=os.environ | {"LMS_DATA_DIR": str(settings.DATA_DIR), "LMS_PLAIN_HTTP": "1"},
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            pass_fds=[self.lock.fileno(), *descriptors],
            start_new_session=True,
        )
        self.started.append(process)
        return process


@contextmanager
def supervising(folder: Path) -> Iterator[Children]:
    logs = folder / "logs"
    logs.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / "demo.lock").open("a+") as own, (folder / "children.lock").open("a") as shared:
        try:
            fcntl.flock(own, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            own.seek(0)
            raise CommandError(
                f"The demo is already running on {folder}, as process {own.read()}. "
                "Stop it with Ctrl-C, or set LMS_DATA_DIR and --port to run another."
            ) from None
        own.truncate(0)
        print(os.getpid(), end="", file=own, flush=True)
        fcntl.flock(shared, fcntl.LOCK_EX)  # children inherit it, so this waits for those of a killed demo
        children = Children(logs, shared)
        try:
            yield children
        finally:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.SIG_IGN)  # a second Ctrl-C must not cut the clean-up short
            children.stop()
