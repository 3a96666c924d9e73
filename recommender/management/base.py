from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, ProgrammingError


class DatabaseCommand(BaseCommand):
    """Answers a database that is down or not migrated with the next step, in place of a traceback."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (OperationalError, ProgrammingError) as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"The database failed: {cause}\nRun: manage.py recommender_doctor") from error
