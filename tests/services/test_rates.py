from types import SimpleNamespace

import pytest
from django.core.checks import run_checks

from recommender.services import rates


@pytest.fixture
def clock(monkeypatch, settings):
    settings.RECOMMENDER = {"LEARNER_RATE": "6/min", "SERVICE_RATE": None}
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    for name, value in {"time": clock, "_recent": {}, "_older": {}, "CLIENTS": 10}.items():
        monkeypatch.setattr(rates, name, value)
    return clock


def admitted(client, tries=20, **options):
    for count in range(tries):
        try:
            rates.admit(client, **options)
        except rates.TooFast:
            return count
    return tries


def test_the_allowance_refills_evenly_and_is_not_saved_up(clock):
    assert (admitted("ada"), admitted("bob"), admitted("ada", service=True)) == (6, 6, 20)
    with pytest.raises(rates.TooFast) as refusal:
        rates.admit("ada")
    clock.now += refusal.value.retry_after
    assert (refusal.value.retry_after, admitted("ada")) == (10, 1)
    clock.now += 3600
    assert admitted("ada") == 6


def test_memory_is_bounded_and_a_crowd_does_not_free_one_who_keeps_asking(clock):
    admitted("ada")
    for other in range(100):
        rates.admit(other)
        assert admitted("ada") == 0
    assert len(rates._recent) + len(rates._older) <= 2 * rates.CLIENTS


@pytest.mark.parametrize("rate", ["600", "0/min", "5/month", 600])
def test_a_misspelt_rate_fails_the_system_check(settings, rate):
    settings.RECOMMENDER = {"LEARNER_RATE": rate}
    assert ["LEARNER_RATE" in error.msg for error in run_checks(tags=["recommender"])] == [True]
