"""One PostgreSQL server: its data in a folder of ours, its socket in a private folder under /tmp."""

import hashlib
import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import psutil
import psycopg

from lms_site.postgres.programs import Programs

READY_SECONDS = 120  # recovery after a crash can be slow


class ServerError(Exception):
    pass


class Server:
    def __init__(self, folder: Path, *, durable: bool = True) -> None:
        self.folder = folder.resolve()
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"
        self.durable = durable
        # A socket's path has room for about 100 bytes, so it cannot sit beside the data.
        digest = hashlib.sha256(bytes(self.folder)).hexdigest()[:16]
        self.runtime = Path(f"/tmp/lms-postgres-{os.geteuid()}-{digest}")

    @property
    def url(self) -> str:
        return f"postgresql://postgres@{quote(str(self.runtime), safe='')}:5432/postgres"

    def start(self) -> None:
        """Start the server, unless it already runs."""
        programs = Programs(self.runtime)
        programs.claim_runtime()
        if self._process() and (self.runtime / ".s.PGSQL.5432").exists():
            self._wait_until_ready(None)
            return
        self._end_process()
        with self.log.open("w") as log:
            if not self.data.exists():
                # Made aside and renamed, so that an interrupted first run leaves no half-made cluster.
                fresh = self.folder / "data.new"
                shutil.rmtree(fresh, ignore_errors=True)
                fresh.mkdir(mode=0o700)
                options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale"]
                options += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
                options += [] if self.durable else ["--no-sync"]
                if programs.start("initdb", fresh, options, log).wait():
                    raise self._failure()
                fresh.rename(self.data)
            options = ["-h", "", "-p", "5432", "-k", str(self.runtime), "-N", "200"]
            options += [] if self.durable else ["-F"]
            process = programs.start("postgres", self.data, options, log)
        self._wait_until_ready(process)

    def stop(self) -> None:
        self._end_process()
        shutil.rmtree(self.runtime, ignore_errors=True)

    def _process(self) -> psutil.Process | None:
        # After a crash or a reboot, the recorded id may belong to some other program.
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            process = psutil.Process(abs(int((self.data / "postmaster.pid").read_text().split("\n")[0])))
            if str(self.runtime) in process.cmdline():
                return process
        return None

    def _end_process(self) -> None:
        if process := self._process():
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)  # PostgreSQL's "fast shutdown"
            while self._process():
                time.sleep(0.02)
        (self.data / "postmaster.pid").unlink(missing_ok=True)
        (self.runtime / ".s.PGSQL.5432.lock").unlink(missing_ok=True)

    def _wait_until_ready(self, process: subprocess.Popen[bytes] | None) -> None:
        deadline = time.monotonic() + READY_SECONDS
        while time.monotonic() < deadline and (process is None or process.poll() is None):
            try:
                connection = psycopg.connect(self.url, connect_timeout=5)
            except psycopg.OperationalError:
                time.sleep(0.03)
            else:
                self._try_vectors(connection)
                return
        raise self._failure()

    def _try_vectors(self, connection: psycopg.Connection) -> None:
        """A pgvector built for another processor loads well, and only dies at its first sum."""
        try:
            with connection:
                connection.execute("CREATE EXTENSION IF NOT EXISTS vector")
                connection.execute("SELECT '[1,2,3]'::vector <=> '[3,2,1]'::vector")
        except psycopg.Error as error:
            raise self._failure() from error

    def _failure(self) -> ServerError:
        last_lines = self.log.read_text(errors="replace").splitlines()[-8:]
        return ServerError("\n".join([f"{self.log} ends with:", *last_lines]))
