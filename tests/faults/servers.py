"""Redis, PgBouncer and PostgreSQL's own programs."""

import os
import shutil
import subprocess
from urllib.parse import urlsplit

import celery
from django.db import connection

from lms_site.postgres.programs import program_path
from tests.faults.relay import Relay
from tests.support.processes import Process, database_url, free_port


def installed(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    assert path, f"Install {name} to run these tests."
    return path


class Redis:
    """It keeps nothing on disk, so going down loses its messages."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.recover()

    def recover(self):
        options = ["--bind", "127.0.0.1", "--port", self.port, "--save", "", "--dir", self.folder]
        self.process = Process(options, self.folder / "redis.log", os.environ, installed("redis-server"))
        self.process.wait_for("Ready to accept connections")

    def down(self):
        self.process.kill()

    def send(self, *tasks):
        with celery.Celery(broker=self.url, set_as_current=False) as app, app.connection_for_write() as line:
            for task in tasks:
                app.send_task(f"recommender.{task}", connection=line)


def database_relay():
    connection.ensure_connection()
    host, port = connection.connection.info.host, connection.connection.info.port
    return Relay(f"{host}/.s.PGSQL.{port}" if host.startswith("/") else (host, port))


def database_url_at(port):
    url = urlsplit(database_url())
    return url._replace(netloc=f"{url.netloc.rpartition('@')[0]}@127.0.0.1:{port}").geturl()


def pgbouncer(folder, port, database_port):
    """It wipes the session after each transaction, so whatever relies on one fails every time."""
    account = connection.settings_dict
    password = f"password={account['PASSWORD']}" if account["PASSWORD"] else ""
    (settings := folder / "pgbouncer.ini").write_text(f"""
[databases]
* = host=127.0.0.1 port={database_port} user={account["USER"]} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
server_reset_query_always = 1
""")
    options = ["--user", "nobody"] if os.geteuid() == 0 else []
    process = Process([*options, settings], folder / "pgbouncer.log", os.environ, installed("pgbouncer"))
    return process.wait_for("process up")


def dump(file):
    subprocess.run([program_path("pg_dump"), "--format=custom", "--file", file, database_url()], check=True)
    return file


def restore(file, url):
    options = ["--clean", "--if-exists", "--no-owner", "--single-transaction", "--dbname", url]
    subprocess.run([program_path("pg_restore"), *options, file], check=True)
