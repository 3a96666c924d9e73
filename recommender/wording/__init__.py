"""The engine's data as words, in the active language."""

from recommender.wording.labels import ACTIONS, LEVELS, REASONS, REMOVALS, SHARES, title_of
from recommender.wording.sentences import sentence, sentence_html
from recommender.wording.times import ago

__all__ = [
    "ACTIONS",
    "LEVELS",
    "REASONS",
    "REMOVALS",
    "SHARES",
    "ago",
    "sentence",
    "sentence_html",
    "title_of",
]
