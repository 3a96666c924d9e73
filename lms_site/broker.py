"""The default broker: a queue in the site's own database, so there is no second server to run."""

from typing import Any

from psycopg.conninfo import make_conninfo

QUEUE_URL = "pgmq://localhost"  # kombu warns of a URL with no host, though `conn_string` is what it uses


def queue_options(database_url: str) -> dict[str, Any]:
    return {
        # In key=value form, because the queue's own URL parser loses a Unix socket's folder.
        "conn_string": make_conninfo(database_url, application_name="lms-queue"),
        "init_extension": False,
        "use_notify": True,
        "wait_time_seconds": 0,
        "notify_throttle_interval_ms": 0,
    }
