"""What reading a file has to say: a refusal, or a report."""

from collections import Counter
from dataclasses import dataclass, field

EXAMPLES = 3


class BadFile(ValueError):
    """A file that cannot be read. The message gives the line, the cause and the way out."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {cause}" if line else cause)


@dataclass
class Report:
    layout: list[str] = field(default_factory=list)  # what was taken for what
    warnings: dict[str, None] = field(default_factory=dict)  # about the whole file, each once
    counts: Counter[str] = field(default_factory=Counter)  # notes, by topic
    examples: dict[str, dict[str, int]] = field(default_factory=dict)  # a few per topic, with their lines

    def note(self, line: int, note: str) -> None:
        """Count a "topic: what happened" note, and keep a topic's first few different ones."""
        topic = note.partition(":")[0]
        self.counts[topic] += 1
        examples = self.examples.setdefault(topic, {})
        if len(examples) < EXAMPLES:
            examples.setdefault(note, line)

    def warn(self, warning: str) -> None:
        self.warnings[warning] = None

    @property
    def lines(self) -> list[str]:
        notes = []
        for topic, examples in self.examples.items():
            notes += [f"Line {line}: {note}." for note, line in examples.items()]
            if self.counts[topic] > len(examples):
                notes.append(f"  ({self.counts[topic]:,} rows in all have a note on {topic}.)")
        return [*self.layout, *self.warnings, *notes]
