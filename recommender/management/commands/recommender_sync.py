from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from recommender.management.base import DatabaseCommand
from recommender.models import Status
from recommender.sources.host.site import site
from recommender.sources.host.sync import BY_COMMAND, Pass


class Command(DatabaseCommand):
    help = "Copy this site's courses and events to the recommender. If stopped, it goes on where it was."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--restart", action="store_true", help="Do not resume an interrupted run.")

    def handle(self, *args: Any, restart: bool, verbosity: int, **options: Any) -> None:
        if not (declared := site()):
            raise CommandError('There is nothing to copy from: RECOMMENDER has no "HOST".')
        if restart:
            Status.clear(BY_COMMAND)
        run = Pass(declared, BY_COMMAND)
        if run.resumed and verbosity:
            self.stdout.write("Resuming an interrupted run.")
        try:
            for stage in run.stages():
                total = stage.remaining(run.after).count() if verbosity else 0
                with tqdm(desc=stage.name, total=total, unit="", disable=None if total else True) as bar:
                    for size in run.batches(stage):
                        bar.update(size)
        except KeyboardInterrupt:
            raise CommandError("Interrupted. Run it again to go on from here.", returncode=130) from None
        if verbosity:
            for note in run.tally.notes:
                self.stdout.write(note)
            counts = ", ".join(f"{name}: {count:,}" for name, count in sorted(run.tally.counts.items()))
            self.stdout.write(f"{counts.capitalize()}." if counts else "Nothing has changed.")
        if run.tally.problems:
            raise CommandError("\n  ".join(["The rest was copied, but not these:", *run.tally.problems]))
