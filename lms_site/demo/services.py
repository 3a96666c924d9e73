"""The web server and the Celery workers."""

import socket
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from select import select

from django.conf import settings
from django.core.management import CommandError

from lms_site import celery_app
from lms_site.demo.children import Children

LOOPBACK = "127.0.0.1"
WORKERS = {
    # Two threads, so that training does not hold up profiles either.
    "worker": ["--queues=celery", "--beat", "--pool=threads", "--concurrency=2", "--prefetch-multiplier=32"],
    "embedding": [f"--queues={settings.RECOMMENDER['EMBEDDING_QUEUE']}", "--pool=solo"],
}


def listen(port: int) -> socket.socket:
    """Take the port before the data is loaded, which can be a long wait for a refusal."""
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Port {port} cannot be used: {error}. "
            'Choose another with --port, as in make demo ARGS="--port 8080".'
        ) from None


def start_services(children: Children, listener: socket.socket) -> None:
    """Returns once the site answers. Tasks wait in the queue for the workers."""
    web = ["gunicorn", "lms_site.wsgi", f"--bind=fd://{listener.fileno()}", "--threads=8"]
    children.serve("web", [*web, "--graceful-timeout=1", "--no-control-socket"], listener.fileno())
    for name, options in WORKERS.items():
        worker = ["celery", "-A", "lms_site", "worker", f"--hostname={name}@%h", "--loglevel=INFO"]
        # The queue in the database cannot carry Celery's own events, and would log an error for each.
        children.serve(name, [*worker, *options, "--without-heartbeat", "--without-gossip"])
    celery_app.send_task("recommender.tick")  # loads the encoder now, not at the first beat a minute later
    with closing(HTTPConnection(*listener.getsockname())) as connection:
        connection.request("GET", "/")
        while not select([connection.sock], [], [], 0.2)[0]:
            children.check()
        if (status := connection.getresponse().status) != HTTPStatus.OK:
            raise CommandError(
                f"The home page answers with status {status}. See {children.logs / 'web.log'}."
            )
