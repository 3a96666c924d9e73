"""Embedded PostgreSQL with pgvector, for when DATABASE_URL is not set."""

import atexit
import sys
from contextlib import ExitStack
from functools import cache

from django.conf import settings

from lms_site.postgres.server import Server, ServerError
from lms_site.postgres.sharing import running

__all__ = ["Server", "ServerError", "ensure_database", "running"]


@cache
def ensure_database() -> None:
    """Keep the site's embedded server, if it uses one, running until this process ends."""
    if settings.EMBEDDED_DATABASE_DIR is None:
        return
    stack = ExitStack()
    atexit.register(stack.close)
    try:
        stack.enter_context(running(Server(settings.EMBEDDED_DATABASE_DIR)))
    except (ServerError, OSError) as error:
        sys.exit(f"The embedded PostgreSQL did not start: {error}\nSet DATABASE_URL to use another server.")
