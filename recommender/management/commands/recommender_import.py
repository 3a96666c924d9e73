from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from recommender.management.base import DatabaseCommand
from recommender.sources.files import CONTENTS, DATE_ORDERS, UTF8, BadFile, import_file, parse_columns


class Command(DatabaseCommand):
    help = "Import courses or events from a CSV or xlsx file, whole or not at all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("contents", choices=list(CONTENTS))
        parser.add_argument("file")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="FIELD=HEADER",
            help="take a field from this column, or with no header leave it out; can be repeated",
        )
        parser.add_argument(
            "--encoding", default=UTF8, help="of a CSV file that is not UTF-8, such as cp1252"
        )
        parser.add_argument(
            "--dates", choices=list(DATE_ORDERS), help="how to read a date such as 01/02/2024"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="show what would happen, and store nothing"
        )

    def handle(self, *args: str, **options: Any) -> None:
        speaks = options["verbosity"] > 0
        # With disable=None, tqdm draws only on a terminal.
        bar = partial(tqdm, unit=f" {options['contents']}", leave=False, disable=None if speaks else True)
        try:
            imported = import_file(
                options["contents"],
                options["file"],
                parse_columns(options["column"]),
                options["encoding"],
                options["dates"],
                options["dry_run"],
                progress=bar,
            )
        except BadFile as error:
            raise CommandError(f"{error}\nNothing was stored.") from None
        if speaks:
            self.stdout.write("\n".join(imported.report.lines))
            self.stdout.write(self.style.SUCCESS(imported.summary))
