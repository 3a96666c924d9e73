from typing import Any

import orjson
from django.core.management.base import CommandError, CommandParser

from recommender.management.base import DatabaseCommand
from recommender.services import erasure
from recommender.sources.cleaning import InvalidValue, clean_key


class Command(DatabaseCommand):
    help = "Print all that the recommender holds on one learner as JSON, or erase it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["export", "erase"])
        parser.add_argument("learner", help="The learner's key.")
        parser.add_argument("--no-input", action="store_true", help="Erase without asking first.")

    def handle(self, *args: Any, action: str, learner: str, no_input: bool, **options: Any) -> None:
        try:
            learner = clean_key(learner)
        except InvalidValue as error:
            raise CommandError(f"That is not a learner's key: {error}.") from None
        if not any(rows.exists() for _, rows in erasure.rows_of(learner)):
            self.stderr.write(f"Nothing is held on {learner!r}.")
        if action == "export":
            self.stdout.write(orjson.dumps(erasure.export(learner), option=orjson.OPT_INDENT_2).decode())
        elif no_input or is_confirmed(learner):
            self.stdout.write(f"Erased {learner!r}. Rows deleted: {erasure.erase(learner):,}.")
        else:
            raise CommandError("Nothing was erased. Answer yes, or pass --no-input.")


def is_confirmed(learner: str) -> bool:
    try:
        return input(f"Erase {learner!r}? It cannot be undone. Type yes to go on: ").strip().lower() == "yes"
    except EOFError:
        return False
