from typing import Any

from django.core.management.base import CommandError

from recommender.management.base import DatabaseCommand
from recommender.services.dispatch import run_here
from recommender.tasks import tick


class Command(DatabaseCommand):
    help = "Do all background work that is due, in this process. A site with no Celery runs it from cron."

    def handle(self, *args: Any, **options: Any) -> None:
        if failed := run_here(tick):
            raise CommandError(f"These tasks failed, and the next run tries them again: {', '.join(failed)}.")
