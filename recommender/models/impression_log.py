"""The statements that write impressions and roll them up."""

from typing import Any

from recommender.models.database import connection
from recommender.models.events import NO_ERASURE_MEANWHILE
from recommender.models.impressions import BITS, STAGES

# A list served before its learner was erased is not recorded. With personalisation off, the key is left out.
STORE = f"""
    WITH {NO_ERASURE_MEANWHILE}
    INSERT INTO recommender_impression AS known (
        day, identity, listing, learner, course, surface, reason, position, experiment, arm, time,
        clicked, uncounted
    )
    SELECT %(day)s, (card->>4)::bigint, %(listing)s, CASE WHEN named THEN %(learner)s ELSE '' END, card->>0,
        %(surface)s, card->>2, (card->>1)::int, CASE WHEN named THEN %(experiment)s::bigint END,
        CASE WHEN named THEN %(arm)s ELSE '' END,
        least(clock_timestamp(), (%(day)s + 1)::timestamp AT TIME ZONE 'UTC'),
        (card->>3)::bool, {BITS["shown"]} + {BITS["clicked"]} * (card->>3)::bool::int
    FROM jsonb_array_elements(%(cards)s::jsonb) AS card, (
        SELECT NOT EXISTS (
            SELECT FROM recommender_profile WHERE learner = %(learner)s AND NOT personalised
        ) AS named
    ) AS wish
    WHERE NOT EXISTS (
        SELECT FROM recommender_erasure WHERE digest = sha256(convert_to(%(learner)s, 'UTF8'))
        AND (time AT TIME ZONE 'UTC')::date >= %(day)s
    )
    ORDER BY 2
    ON CONFLICT (day, identity) DO UPDATE SET clicked = true, uncounted = known.uncounted | {BITS["clicked"]}
    WHERE excluded.clicked AND NOT known.clicked
"""

# Each learner's course is credited to one card: one that was clicked if any was, and of those the latest.
# A completion that no enrolment announced stands for both.
CREDIT_ENROLMENTS = f"""
    UPDATE recommender_impression SET enrolled = true, uncounted = uncounted | {BITS["enrolled"]}
    WHERE NOT enrolled AND id IN (
        SELECT DISTINCT ON (seen.learner, seen.course) seen.id
        FROM recommender_event AS event JOIN recommender_impression AS seen USING (learner, course)
        WHERE event.id > %(after)s AND kind IN ('enrolled', 'completed')
        AND event.time BETWEEN seen.time - interval '1 minute' AND seen.time + %(window)s
        AND NOT EXISTS (
            SELECT FROM recommender_impression AS other
            WHERE (other.learner, other.course) = (seen.learner, seen.course) AND other.enrolled
        ) AND NOT EXISTS (
            SELECT FROM recommender_event AS other
            WHERE (other.learner, other.course, other.kind) = (seen.learner, seen.course, 'assigned')
        )
        ORDER BY seen.learner, seen.course, seen.clicked DESC, seen.time DESC
    )
"""
CREDIT_COMPLETIONS = f"""
    UPDATE recommender_impression AS seen SET completed = true, uncounted = uncounted | {BITS["completed"]}
    FROM recommender_event AS event
    WHERE event.id > %(after)s AND kind = 'completed' AND seen.enrolled AND NOT seen.completed
    AND (event.learner, event.course) = (seen.learner, seen.course)
"""

COUNT = f"""
    WITH taken AS (
        SELECT id, day, surface, reason, course, uncounted FROM recommender_impression
        WHERE uncounted <> 0 ORDER BY id LIMIT %(limit)s FOR UPDATE SKIP LOCKED
    ), marked AS (
        UPDATE recommender_impression SET uncounted = 0 WHERE id = ANY(ARRAY(SELECT id FROM taken))
    ), courses AS (
        INSERT INTO recommender_showncourse SELECT DISTINCT course FROM taken ORDER BY 1
        ON CONFLICT DO NOTHING
    ), counts AS (
        INSERT INTO recommender_dailycount AS known (day, surface, reason, {", ".join(STAGES)})
        SELECT day, surface, reason,
            {", ".join(f"count(*) FILTER (WHERE uncounted & {bit} <> 0)" for bit in BITS.values())}
        FROM taken GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
        ON CONFLICT (day, surface, reason) DO UPDATE
        SET {", ".join(f"{stage} = known.{stage} + excluded.{stage}" for stage in STAGES)}
    )
    SELECT count(*) FROM taken
"""


def store(**values: Any) -> int:
    with connection().cursor() as cursor:
        cursor.execute(STORE, values)
        return cursor.rowcount


def credit(**values: Any) -> None:
    """Mark the cards that the events after an id followed from. Doing it twice changes nothing."""
    with connection().cursor() as cursor:
        cursor.execute(CREDIT_ENROLMENTS, values)
        cursor.execute(CREDIT_COMPLETIONS, values)


def count(limit: int) -> int:
    """Add some of what is uncounted to the daily counts. Returns how many cards it took."""
    with connection().cursor() as cursor:
        cursor.execute(COUNT, {"limit": limit})
        return cursor.fetchone()[0]
