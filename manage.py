#!/usr/bin/env python
"""Django's command line, with the embedded database running for as long as the command does."""

import os
import signal
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lms_site.settings")
    if sys.argv[1:2] in (["demo"], ["runserver"]):
        os.environ.setdefault("LMS_PLAIN_HTTP", "1")
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django is not installed here. Run `make setup`, then use .venv/bin/python manage.py.")
    from lms_site.postgres import ensure_database

    # Python's default for these signals skips the clean-up that stops the database.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda received, frame: sys.exit(128 + received))
    ensure_database()
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
