"""What copying from the host changed, and what it had to leave out."""

import logging
from collections import Counter
from dataclasses import dataclass, field

logger = logging.getLogger(__name__)

PROBLEMS_KEPT = 20
# After writing, the host is read again: had it changed meanwhile, an older copy could be the last written.
MOST_ROUNDS = 4


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)  # rows that could not be copied
    notes: list[str] = field(default_factory=list)  # values that were left empty

    def add(self, name: str, number: int) -> None:
        if number:
            self.counts[name] += number

    def problem(self, text: str) -> None:
        if keep(self.problems, text):
            logger.warning("Not copied from the host: %s", text)

    def note(self, text: str) -> None:
        keep(self.notes, text)


def keep(texts: list[str], text: str) -> bool:
    if is_kept := text not in texts and len(texts) < PROBLEMS_KEPT:
        texts.append(text)
    return is_kept
