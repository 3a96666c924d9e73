"""The request-rate limit. Each process counts for itself, so it needs no cache and takes a microsecond."""

import math
import re
import threading
import time
from collections.abc import Hashable
from functools import cache

from django.core.exceptions import ImproperlyConfigured

from recommender.conf import config

SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
RATE = re.compile(r"([1-9]\d*)/(s|sec|second|m|min|minute|h|hour|d|day)")
CLIENTS = 20_000  # twice this many are remembered at most

# When each client's allowance is whole again. Those idle for a whole generation are forgotten.
_recent: dict[Hashable, float] = {}
_older: dict[Hashable, float] = {}
_lock = threading.Lock()


class TooFast(Exception):
    def __init__(self, retry_after: int) -> None:
        self.retry_after = retry_after  # seconds


def admit(client: Hashable, *, service: bool = False) -> None:
    """Count a request, or raise TooFast. A period's allowance may be spent at once, and refills evenly."""
    global _recent, _older
    rate = config().SERVICE_RATE if service else config().LEARNER_RATE
    if rate is None:
        return
    requests, period = parse(rate)
    key, now = (client, rate, service), time.monotonic()
    with _lock:
        if len(_recent) >= CLIENTS:
            _recent, _older = {}, _recent
        owed = max(_recent.setdefault(key, _older.get(key, now)) - now, 0) + period / requests
        if owed > period + 1e-6:
            raise TooFast(math.ceil(owed - period))
        _recent[key] = now + owed


@cache
def parse(rate: str) -> tuple[int, int]:
    """The number of requests, and the seconds that they are allowed in."""
    if not (match := RATE.fullmatch(rate)):
        raise ImproperlyConfigured(f"{rate!r} is not a rate such as '600/min'.")
    return int(match[1]), SECONDS_IN[match[2][0]]
