"""Finds the subject in a goal as learners type it."""

from recommender.engine.terms import terms, words

# Matched as they stand, these would find "Become a CEO" for "become a nurse".
INTENT = frozenset(
    words("""want wanna would like love need hope going aim try start begin become becoming move moving
    switch break transition get better good improve master understand study know find land job career
    quiero quisiera gustaría me aprender a ser convertirme en un una mejorar mi mis trabajar como sobre""")
)


def subject_of(goal: str) -> str:
    """The goal from its first word that could name a subject, or all of it if none does."""
    parts = goal.split()
    subjects = (at for at, part in enumerate(parts) if part[0].isdigit() or set(terms(part)) - INTENT)
    return " ".join(parts[next(subjects, 0) :])
