"""Many processes share one server: the first starts it, and the last to leave stops it."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lms_site.postgres.server import Server


@contextmanager
def locked(path: Path, mode: int = fcntl.LOCK_EX) -> Iterator[None]:
    """Hold a file lock. The kernel drops it when the process dies, so none is ever stale."""
    with path.open("a") as file:
        fcntl.flock(file, mode)
        yield


@contextmanager
def running(server: Server) -> Iterator[Server]:
    server.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    users, control = server.folder / "users.lock", server.folder / "control.lock"
    try:
        with locked(users, fcntl.LOCK_SH):
            with locked(control):
                server.start()
            yield server
    finally:
        with locked(control), suppress(BlockingIOError), locked(users, fcntl.LOCK_EX | fcntl.LOCK_NB):
            server.stop()
