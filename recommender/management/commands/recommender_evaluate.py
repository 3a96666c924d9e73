import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from recommender.management.base import DatabaseCommand
from recommender.services import training
from recommender.training.evaluate import TooFewEvents

COLUMNS = {
    "ndcg": "nDCG@10",
    "recall": "Recall@10",
    "recall_new": "New courses",
    "recall_short": "Short history",
    "diversity": "Diversity",
    "coverage": "Coverage",
}
NAMES = {"tf_idf": "TF-IDF alone", "embeddings": "Embeddings alone"}
SPLITS = {
    "time": "the latest fifth of the events",
    "learner": "a fifth of the learners, as the events cannot be split by time",
}


class Command(DatabaseCommand):
    help = "Measure the ranking on this site's own events, beside plain rankers. What serves is not changed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print JSON in place of a table")
        parser.add_argument(
            "--breakdown",
            action="store_true",
            help="add rows with each family, diversity and exploration off",
        )

    def handle(self, *args: str, **options: Any) -> None:
        def progress(step: str) -> None:
            if options["verbosity"] > 0:
                self.stderr.write(step, style_func=str)

        try:
            result = training.evaluate(progress, options["breakdown"])
        except (training.NoCourses, TooFewEvents) as error:
            raise CommandError(error) from None
        self.stdout.write(json.dumps(result, indent=2) if options["json"] else table(result))


def table(result: dict[str, Any]) -> str:
    rows = [["", *COLUMNS.values()]]
    for name, marks in result["rankers"].items():
        rows.append(
            [NAMES.get(name, name.replace("_", " ").capitalize()), *(cell(**marks[key]) for key in COLUMNS)]
        )
    return "\n".join(
        [
            f"{result['questions']:,} questions from {SPLITS[result['split']]}. ± is one standard error.",
            *(f"{name:<20}" + "".join(f"{text:>15}" for text in cells) for name, *cells in rows),
            "New courses, short history: recall where no one had the course, or the learner had up to two.",
        ]
    )


def cell(value: float | None, error: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if error is None else f"{value:.3f} ±{error:.3f}"
