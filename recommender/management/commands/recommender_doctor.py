from collections.abc import Callable, Iterable
from typing import Any

from django.core.checks import CheckMessage
from django.core.management.base import BaseCommand, CommandError

from recommender.checks import database, declaration, operation, settings

# A title, its check, and whether the later checks depend on it.
STEPS: list[tuple[str, Callable[[], Iterable[CheckMessage]], bool]] = [
    ("Settings", settings.setting_mistakes, True),
    ("Declaration", declaration.declaration_mistakes, False),
    ("Router and URLs", settings.wiring_mistakes, True),
    ("PostgreSQL and pgvector", database.extension_mistakes, True),
    ("Migrations", database.migration_mistakes, True),
    ("Courses", operation.content_mistakes, False),
    ("Background work", operation.worker_mistakes, False),
    ("Model", operation.model_mistakes, False),
]


class Command(BaseCommand):
    help = "Check the recommender's set-up, and say how to fix what is wrong. Exits with 1 on an error."
    requires_system_checks = []  # they would end the command at the mistakes that it is there to list

    def handle(self, *args: Any, **options: Any) -> None:
        errors = 0
        for title, check, is_needed in STEPS:
            found = [message for message in check() if not message.is_silenced()]
            serious = sum(message.is_serious() for message in found)
            self.report(title, found, serious)
            errors += serious
            if serious and is_needed:
                raise CommandError("Fix that first, and run this again for the remaining checks.")
        if errors:
            raise CommandError(f"Errors to fix: {errors}.")

    def report(self, title: str, found: list[CheckMessage], serious: int) -> None:
        verdict = self.style.WARNING("warning") if found else self.style.SUCCESS("ok")
        self.stdout.write(f"{title}: {self.style.ERROR('error') if serious else verdict}")
        for message in found:
            self.stdout.write(f"  {message.id}: {message.msg}\n    Fix: {message.hint}")
