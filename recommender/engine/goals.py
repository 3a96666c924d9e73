"""Finds the subject in a goal as learners type it, and the courses that answer it."""

from itertools import islice
from statistics import NormalDist

import numpy as np

from recommender.engine.terms import terms, words

COURSES_PER_GOAL = 30
NEAR_THE_BEST = 0.55  # of the way from the typical course's cosine to the best one's
BY_CHANCE = 0.2  # how often a goal that no course is about may still find one
FEWEST_TO_TELL = 20  # courses, to know what chance does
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


def standing_out(cosines: dict[str, float]) -> list[str]:
    """Of courses that come best first, those that are about the goal. Every goal has nearest courses."""
    values = np.fromiter(cosines.values(), float)
    if not len(values):
        return []
    # The lower half shows what chance does, as no true match is in it.
    low, typical = np.quantile(values, [NormalDist().cdf(-1), 0.5])
    lead = values[0] - typical
    by_chance = (typical - low) * NormalDist().inv_cdf(1 - BY_CHANCE / len(values))
    if lead < by_chance and len(values) >= FEWEST_TO_TELL:
        return []
    best = islice(cosines, COURSES_PER_GOAL)
    return [key for key in best if cosines[key] >= typical + NEAR_THE_BEST * lead]
