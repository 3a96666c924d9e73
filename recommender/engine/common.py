"""Names what two courses have in common."""

import re
from functools import lru_cache

from recommender.engine.results import Card
from recommender.engine.terms import WORD, words

TOPICS = 2


@lru_cache(maxsize=2**12)
def shared_topics(source: Card, course: Card) -> tuple[str, ...]:
    """Tags that both have. Where these are few, first a subject that both name in their titles."""
    tags = {tag.casefold() for tag in source.tags}
    shared = [tag for tag in course.tags if tag.casefold() in tags]
    if len(shared) >= TOPICS:
        return tuple(shared[:TOPICS])
    ours, theirs = _phrases(course.title, course.language), _phrases(source.title, source.language)
    said = " ".join(shared).lower()
    named = [
        phrase
        for phrase in ours
        if phrase in theirs
        and not any(word in said for word in phrase)
        and (len(phrase) > 1 or (phrase[0] in course.keywords and phrase[0] in source.keywords))
    ]
    return (ours[max(named, key=len)], *shared) if named else tuple(shared)


@lru_cache(maxsize=2**10)
def _phrases(title: str, language: str) -> dict[tuple[str, ...], str]:
    """Runs of one to three words that could name a subject, each with the title's own spelling."""
    phrases, run = {}, list[re.Match[str]]()
    for word in WORD.finditer(title):
        if not words(word[0], language):
            continue
        run = [*run[-2:], word] if run and title[run[-1].end() : word.start()] == " " else [word]
        for start, first in enumerate(run):
            phrases[tuple(part[0].lower() for part in run[start:])] = title[first.start() : word.end()]
    return phrases
