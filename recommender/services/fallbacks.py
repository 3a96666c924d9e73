"""No fallback is silent: each is logged and counted. A timer does the writing, so that a request need not."""

import logging
import threading
from collections import Counter
from enum import StrEnum

from django.db import Error

from recommender.models.database import connection

logger = logging.getLogger(__name__)

FLUSH_SECONDS = 30


class Fallback(StrEnum):
    TF_IDF = "tf_idf"  # no course has a vector, so TF-IDF serves alone
    UNTRAINED = "untrained"  # there is no snapshot, so the default blend serves on content alone
    DAMAGED_SNAPSHOT = "damaged_snapshot"  # an older one serves, or none
    CATCHING_UP = "catching_up"  # a large change of courses is still loading
    UNAVAILABLE = "unavailable"  # there was no list at all


_counts: Counter[Fallback] = Counter()
_lock = threading.Lock()
_timer: threading.Timer | None = None


def note(fallback: Fallback) -> None:
    if fallback not in _counts:
        logger.warning("Recommendations fell back: %s.", fallback)
    _add(Counter([fallback]))


def flush() -> None:
    with _lock:
        counts = _counts.copy()
        _counts.clear()
    try:
        with connection().cursor() as cursor:
            cursor.execute(
                """INSERT INTO recommender_fallbackcount AS known (day, kind, count)
                SELECT current_date, * FROM unnest(%s::text[], %s::bigint[])
                ON CONFLICT (day, kind) DO UPDATE SET count = known.count + excluded.count""",
                [[kind.value for kind in sorted(counts)], [counts[kind] for kind in sorted(counts)]],
            )
    except Error:
        _add(counts)


def _add(counts: Counter[Fallback]) -> None:
    global _timer
    with _lock:
        _counts.update(counts)
        if _timer is None or not _timer.is_alive():
            _timer = threading.Timer(FLUSH_SECONDS, _flush_and_close)
            _timer.daemon = True
            _timer.start()


def _flush_and_close() -> None:
    global _timer
    with _lock:
        _timer = None  # the database may hang, and what is noted meanwhile needs a timer of its own
    try:
        flush()
        connection().close()
    except Exception:
        logger.exception("Fallbacks could not be counted.")
