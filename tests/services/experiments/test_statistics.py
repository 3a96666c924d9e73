"""Simulated tests, with an admin who looks every day and stops at the first winner."""

import numpy as np
import pytest

from recommender.engine.steering import arm_of
from recommender.services.experiments import CONFIDENCE, outcome_of, share, statistics

DAYS = 90


def first_winners(tests, learners, lift=1.0):
    """Learners differ widely in how keen they are, join on any day, and reach the goal days later."""
    random = np.random.default_rng(0)
    for _ in range(tests):
        in_b = random.random(learners) < 0.5
        succeeds = random.random(learners) < random.beta(0.5, 4.5, learners) * np.where(in_b, lift, 1)
        day = random.integers(0, DAYS, learners) + random.geometric(0.2, learners)
        a, b = (np.bincount(day[succeeds & arm], minlength=DAYS)[:DAYS].cumsum() for arm in (~in_b, in_b))
        winners = (outcome_of(*look).winner for look in zip(a.tolist(), b.tolist(), strict=True))
        yield next(filter(None, winners), None)


@pytest.fixture
def _no_intervals(monkeypatch):
    """They take most of the time, and the winner does not depend on them."""
    monkeypatch.setattr(statistics, "_edge", lambda refuted, inside, outside: inside)


@pytest.mark.usefixtures("_no_intervals")
@pytest.mark.parametrize("learners", [500, 10_000])
def test_equal_arms_give_a_false_winner_no_more_often_than_stated(learners):
    false_winners = sum(map(bool, first_winners(1000, learners)))
    print(f"{false_winners} false winners in 1,000 tests of {learners:,} learners")
    assert false_winners <= 1000 * (1 - CONFIDENCE)


@pytest.mark.usefixtures("_no_intervals")
def test_a_better_arm_is_found():
    winners = list(first_winners(200, 10_000, lift=1.3))
    print(f"B won {winners.count('b')} of 200")
    assert winners.count("b") > 150
    assert winners.count("a") <= 1


@pytest.mark.parametrize(("a", "b"), [(1, 1), (100, 130), (100, 160), (160, 100), (1, 40), (10**6, 10**6)])
def test_there_is_a_winner_just_when_the_interval_leaves_out_zero(a, b):
    winner, lift = outcome_of(a, b)
    assert lift.low < lift.value == pytest.approx(b / a - 1)
    assert winner == ("b" if lift.low > 0 else "a" if lift.high < 0 else None)


def test_no_successes_is_too_early_to_tell():
    assert outcome_of(0, 0) == outcome_of(0, 5) == (None, None)


def test_a_share_has_wilsons_interval():
    assert share(10, 100) == pytest.approx((0.1, 0.0552, 0.1744), abs=1e-4)


def test_assignment_is_a_fair_coin_that_is_tossed_anew_for_each_test():
    first, second = (np.array([arm_of(test, str(key)) for key in range(10_000)]) for test in (1, 2))
    assert (first == "a").mean() == pytest.approx(0.5, abs=0.02)
    assert (first == second).mean() == pytest.approx(0.5, abs=0.02)
