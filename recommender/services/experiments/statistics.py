"""Judges a test in a way that stays valid however often an admin looks.

A fair coin puts each learner in an arm. If the arms are equal, each learner who reaches the goal is thus one
more fair toss, whenever they do it and however much they clicked. The interval on that coin is a
beta-binomial confidence sequence (Robbins's mixture): it holds at every look at once.
"""

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
PRIOR = 25  # tosses on each side of the mixture: it is keenest on differences of 10% to 40%


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Outcome(NamedTuple):
    winner: str | None  # None while it is too early to tell
    lift: Estimate | None  # of B over A, where 0.1 is 10% more; None until both arms have a success


def outcome_of(a: int, b: int) -> Outcome:
    """From the number of learners in each arm who reached the goal."""
    mixture = _log_beta(PRIOR + a, PRIOR + b) - _log_beta(PRIOR, PRIOR)

    def refuted(chance_of_b: float) -> bool:
        likelihood = b * math.log(chance_of_b) + a * math.log1p(-chance_of_b)
        return mixture - likelihood >= -math.log(1 - CONFIDENCE)

    winner = ("b" if b > a else "a") if refuted(0.5) else None
    if not (a and b):
        return Outcome(winner, None)
    seen = b / (a + b)
    chances = (seen, _edge(refuted, seen, 0), _edge(refuted, seen, 1))
    return Outcome(winner, Estimate(*(chance / (1 - chance) - 1 for chance in chances)))


def share(successes: int, learners: int) -> Estimate:
    """With Wilson's interval. It describes one arm at one look, and decides nothing."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (successes + z * z / 2) / (learners + z * z)
    reach = z * math.sqrt(successes * (1 - successes / learners) + z * z / 4) / (learners + z * z)
    return Estimate(successes / learners, max(centre - reach, 0), min(centre + reach, 1))


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def _edge(refuted: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(30):
        middle = (inside + outside) / 2
        inside, outside = (inside, middle) if refuted(middle) else (middle, outside)
    return inside
