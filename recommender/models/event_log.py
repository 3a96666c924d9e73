"""The statements that write events. Each keeps the learner's profile in step within itself."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

import orjson

from recommender.models.database import connection
from recommender.models.events import NO_ERASURE_MEANWHILE
from recommender.records import EventRecord, Kind, Source

NEXT_ID = "nextval(pg_get_serial_sequence('recommender_event', 'id'))"
KINDS = "ARRAY[" + ", ".join(f"'{kind.value}'" for kind in Kind) + "]"

# One `engine.history.ENTRY`.
ENTRY = f"""substring(sha256(convert_to(course, 'UTF8')) FOR 8)
    || float8send(coalesce(date_part('epoch', time), '-infinity'))
    || int8send(id) || int2send(array_position({KINDS}, kind)::int2 - 1::int2)"""

# Of repeats in one batch the last is kept, so that "enrolled, dropped, enrolled" with no times ends enrolled.
# Rows are written in key order, which keeps two batches from deadlocking.
STORE = f"""
    WITH {NO_ERASURE_MEANWHILE}, stored AS (
        INSERT INTO recommender_event (id, learner, course, kind, time, source, identity)
        SELECT id, learner, course, kind,
            CASE WHEN time >= 'epoch' THEN least(time, clock_timestamp()) END, %(source)s, {{identity}}
        FROM {{rows}} AS incoming
        WHERE NOT EXISTS (
            SELECT FROM recommender_erasure AS erasure
            WHERE digest = sha256(convert_to(learner, 'UTF8'))
            AND (incoming.time BETWEEN erasure.time AND clock_timestamp() + '1 minute') IS NOT TRUE
        )
        ORDER BY learner COLLATE "C", id DESC
        ON CONFLICT (learner, identity) DO NOTHING
        RETURNING id, learner, course, kind, time
    ), profiles AS (
        INSERT INTO recommender_profile AS profile (learner, unseen)
        SELECT learner, string_agg({ENTRY}, '') FROM stored GROUP BY learner ORDER BY learner COLLATE "C"
        ON CONFLICT (learner) DO UPDATE SET unseen = profile.unseen || excluded.unseen
    )
    SELECT count(*), count(*) FILTER (WHERE key IS NULL)
    FROM stored LEFT JOIN recommender_course ON key = course
"""


def _digest(text: str) -> str:
    return f"substring(sha256(convert_to({text}, 'UTF8')) FOR 12)"


IDENTITY = _digest(
    "CASE WHEN uid <> '' THEN 'id ' || uid ELSE concat_ws(' ', kind, extract(epoch FROM time), course) END"
)


def store_few(records: Sequence[EventRecord], source: Source) -> tuple[int, int]:
    """In one statement. Returns how many were new, and how many of those name an unknown course."""
    rows = f"""(
        SELECT {NEXT_ID} AS id, row->>0 AS learner, row->>1 AS course, row->>2 AS kind,
            (row->>3)::timestamptz AS time, row->>4 AS uid
        FROM jsonb_array_elements(%(rows)s::jsonb) AS row
    )"""
    return _store(rows, source, rows=orjson.dumps(records, default=tuple).decode())


def store_many(records: Iterable[EventRecord], source: Source) -> tuple[int, int]:
    """The same through COPY, in constant memory. It needs a transaction."""
    with connection().cursor() as cursor:
        cursor.execute("SELECT pg_get_serial_sequence('recommender_event', 'id')")
        cursor.execute(f"""
            CREATE TEMPORARY TABLE recommender_incoming (
                id bigint DEFAULT nextval('{cursor.fetchone()[0]}'),
                learner text, course text, kind text, time timestamptz, uid text
            )""")
        columns = "learner, course, kind, time, uid"
        with (
            connection().wrap_database_errors,
            cursor.copy(f"COPY recommender_incoming ({columns}) FROM STDIN") as copy,
        ):
            for record in records:
                copy.write_row(record)
        cursor.execute(
            "ANALYZE recommender_incoming (learner); SET LOCAL work_mem = '64MB'; SET LOCAL jit = off"
        )
        counts = _store("recommender_incoming", source)
        cursor.execute("DROP TABLE recommender_incoming")
    return counts


def _store(table: str, source: Source, /, **values: Any) -> tuple[int, int]:
    with connection().cursor() as cursor:
        cursor.execute(STORE.format(rows=table, identity=IDENTITY), {"source": source.value, **values})
        return cursor.fetchone()


def identity_of(uid: str) -> bytes:
    """What IDENTITY makes of a sender's id."""
    return hashlib.sha256(f"id {uid}".encode()).digest()[:12]


def remove(learner: str, identities: Sequence[bytes]) -> int:
    """Delete events, and write the profile anew. It needs a transaction."""
    with connection().cursor() as cursor:
        cursor.execute("SELECT FROM recommender_profile WHERE learner = %s FOR UPDATE", [learner])
        cursor.execute(
            "DELETE FROM recommender_event WHERE learner = %s AND identity = ANY(%s)",
            [learner, list(identities)],
        )
        removed = cursor.rowcount
        cursor.execute(
            f"""UPDATE recommender_profile AS profile SET history = '', unseen = (
                SELECT coalesce(string_agg({ENTRY}, ''), '') FROM recommender_event AS event
                WHERE event.learner = profile.learner
            ) WHERE learner = %s""",
            [learner],
        )
    return removed
