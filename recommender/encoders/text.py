"""What an encoder reads of a course, cut to fit its window."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from recommender.records import CourseRecord

if TYPE_CHECKING:
    from tokenizers import Tokenizer

# When they do not all fit: the shares of title, tags, level and language, description and curriculum.
SHARES = (3, 10, 1, 4, 2)
CHARACTERS_PER_TOKEN = 16  # generous: it only spares the tokenizer text that cannot fit


def has_topic(course: CourseRecord) -> bool:
    """False if a key such as C_375775 stands in for the title, and there is no other text."""
    if course.title != course.key or course.tags or course.description or course.curriculum:
        return True
    # A file with no key column makes keys of real titles.
    return (
        " " in course.title or not course.title.isascii() or bool(re.fullmatch("[A-Za-z]{3,}", course.title))
    )


def course_text(course: CourseRecord, tokenizer: Tokenizer, room: int) -> str:
    """At most `room` tokens. A long part never takes another's share, only what the others leave."""
    facts = ", ".join(filter(None, [course.level, course.language]))
    whole = (course.title, ", ".join(course.tags), facts, course.description, course.curriculum)
    parts = [part[: room * CHARACTERS_PER_TOKEN] for part in whole]
    spans = [tokenizer.encode(part, add_special_tokens=False).offsets for part in parts]
    counts = _share_out(room - len(parts), [len(tokens) for tokens in spans])  # a line break may be a token
    kept = zip(parts, spans, counts, strict=True)
    return "\n".join(part[: tokens[count - 1][1]] for part, tokens, count in kept if count)


def _share_out(room: int, lengths: Sequence[int]) -> list[int]:
    counts, shares_left = [0] * len(lengths), sum(SHARES)
    for part in sorted(range(len(lengths)), key=lambda part: lengths[part] / SHARES[part]):
        counts[part] = min(lengths[part], room * SHARES[part] // shares_left)
        room -= counts[part]
        shares_left -= SHARES[part]
    return counts
