"""A/B tests of two sets of weights. `engine.steering.arm_of` assigns the learners."""

from recommender.services.experiments.running import adopt, is_counting, stop, update_tallies
from recommender.services.experiments.statistics import CONFIDENCE, Estimate, Outcome, outcome_of, share

__all__ = [
    "CONFIDENCE",
    "Estimate",
    "Outcome",
    "adopt",
    "is_counting",
    "outcome_of",
    "share",
    "stop",
    "update_tallies",
]
