from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from recommender.management.base import DatabaseCommand
from recommender.models import Snapshot, State
from recommender.services import profiles, training
from recommender.services.embedding import embed_pending

BLENDS = {
    "learned": "The new blend serves, as it was learned from the latest events and is not clearly worse.",
    "kept": "The current blend stays, as the new one is clearly worse.",
    "default": "The default blend serves, until the events teach a better one.",
}


class Command(DatabaseCommand):
    help = "Embed the courses that wait, train a snapshot and publish it. It needs no worker."

    def handle(self, *args: str, **options: Any) -> None:
        speaks = options["verbosity"] > 0
        say = self.stdout.write if speaks else str
        self.embed(speaks)
        while profiles.rebuild_batch() == profiles.BATCH:
            pass
        try:
            snapshot = training.train(say)
        except training.NoCourses as error:
            raise CommandError(error) from None
        say(self.style.SUCCESS(summary(snapshot)))
        if State.current().held:
            self.stderr.write("An admin holds another snapshot, which serves until they release it.")

    def embed(self, speaks: bool) -> None:
        with tqdm(desc="Embedding", unit=" courses", leave=False, disable=None if speaks else True) as bar:

            def advance(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            result = embed_pending(advance)
        if result.model_error:
            self.stderr.write(f"TF-IDF serves alone for {result.waiting:,} courses. {result.model_error}")
        if result.failed:
            self.stderr.write(f"{result.failed:,} courses could not be embedded. The admin shows why.")
        if result.embedded and speaks:
            self.stdout.write(f"Embedded {result.embedded:,} courses")


def summary(snapshot: Snapshot) -> str:
    report = snapshot.report
    lines = [
        f"Trained snapshot {snapshot.pk} on {report['courses']:,} courses and {report['events']:,} events "
        f"of {report['learners']:,} learners, in {report['seconds']} s."
    ]
    if check := report["check"]:
        lines.append(
            f"nDCG@10 on {check['questions']:,} held-out questions: {check['new']:.3f} with the new blend, "
            f"{check['current']:.3f} with the current one (standard error {check['error']:.3f})."
        )
    return "\n".join([*lines, BLENDS[report["blend"]]])
