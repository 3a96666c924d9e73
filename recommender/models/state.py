from typing import Any

from django.db import models

from recommender.models.database import connection


class State(models.Model):
    """The one row that each request reads, to learn whether its process is up to date."""

    epoch = models.BigIntegerField()  # the first revision: it tells one database from another
    revision = models.BigIntegerField()
    snapshot = models.ForeignKey("Snapshot", models.SET_NULL, null=True, related_name="+")
    held = models.BooleanField(default=False)  # an admin chose the snapshot, and training must not replace it
    steering = models.JSONField(default=dict)  # the tuning, experiment, rules and links, ready to serve

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Revision {self.revision}"

    @classmethod
    def current(cls) -> State:
        return cls.objects.first() or cls(epoch=0, revision=0)

    @staticmethod
    def advance() -> int:
        """Take the next revision. Call it inside a transaction, before reading what is to change.

        The row stays locked until the commit, so whoever sees a revision sees every change up to it.
        Revisions follow the clock, so that a restored database never hands one out twice.
        """
        with connection().cursor() as cursor:
            cursor.execute("""
                INSERT INTO recommender_state AS state (id, epoch, revision, held, steering)
                SELECT 1, now, now, false, '{}'
                FROM (SELECT (extract(epoch FROM clock_timestamp()) * 1e6)::bigint AS now) AS clock
                ON CONFLICT (id) DO UPDATE SET revision = greatest(state.revision + 1, excluded.revision)
                RETURNING revision
            """)
            return cursor.fetchone()[0]


class Status(models.Model):
    """Small notes between processes: heartbeats, cursors and the latest errors."""

    key = models.TextField(primary_key=True)
    value = models.JSONField(default=dict)
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key

    @classmethod
    def put(cls, key: str, /, **value: Any) -> None:
        Status.objects.bulk_create(
            [Status(key=key, value=value)],
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=["value", "updated"],
        )

    @classmethod
    def read(cls, key: str) -> Status | None:
        return cls.objects.filter(key=key).first()

    @classmethod
    def clear(cls, key: str) -> None:
        cls.objects.filter(key=key).delete()
