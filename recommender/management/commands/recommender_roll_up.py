from typing import Any

from recommender.management.base import DatabaseCommand
from recommender.services.analytics import roll_up


class Command(DatabaseCommand):
    help = "Bring the dashboard and the A/B test up to date, and delete old impressions. For cron."

    def handle(self, *args: str, **options: Any) -> None:
        deleted = roll_up()
        if options["verbosity"]:
            self.stdout.write(f"The dashboard is up to date. Old impressions deleted: {deleted:,}.")
