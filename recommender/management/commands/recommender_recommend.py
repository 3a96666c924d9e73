import os
from argparse import ArgumentParser
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import CommandError
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from recommender import limits
from recommender.management.base import DatabaseCommand
from recommender.management.exporting import HEADER, rows_by_learner
from recommender.models.lookup import count_without_profile
from recommender.sources.files import UTF8, BadFile, read_learners, write_csv


class Command(DatabaseCommand):
    help = "Write each learner's list to a CSV file, as the widget would show it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--learners", required=True, metavar="FILE", help="a CSV or xlsx file of keys")
        parser.add_argument("--k", type=int, default=10, metavar="N", help="courses for each learner")
        parser.add_argument("--output", required=True, metavar="FILE", type=Path)
        parser.add_argument(
            "--processes",
            type=int,
            default=min(os.cpu_count() or 1, 8),
            help="to share a long export between",
        )
        parser.add_argument("--encoding", default=UTF8, help="of a CSV file of learners that is not UTF-8")

    def handle(self, *args: str, **options: Any) -> None:
        k, output, speaks = options["k"], Path(options["output"]), options["verbosity"] > 0
        if not 1 <= k <= limits.LIST_LENGTH:
            raise CommandError(f"--k must be between 1 and {limits.LIST_LENGTH}.")
        try:
            keys = read_learners(options["learners"], options["encoding"])
        except BadFile as error:
            raise CommandError(error) from None
        if output.exists() and (not output.is_file() or output.samefile(options["learners"])):
            raise CommandError("--output must name a regular file, and not the file of learners.")
        lists = rows_by_learner(keys, k, options["processes"])
        shown = tqdm(lists, total=len(keys), unit=" learners", leave=False, disable=None if speaks else True)
        try:
            # An interrupted run leaves an earlier export whole.
            with TemporaryDirectory(dir=output.parent, prefix=".") as folder:
                with (draft := Path(folder, output.name)).open("w", encoding="utf-8", newline="") as file:
                    write_csv(file, HEADER, chain.from_iterable(shown))
                draft.replace(output)
        except OSError as error:
            raise CommandError(f"{output} cannot be written: {error.strerror}.") from None
        if strangers := count_without_profile(keys):
            self.stderr.write(
                f"{strangers:,} of the keys have no events, and got a newcomer's list. Letter case counts."
            )
        if speaks:
            self.stdout.write(self.style.SUCCESS(f"Wrote {len(keys):,} list{pluralize(keys)} to {output}."))
