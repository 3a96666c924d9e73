from django.db import models

from recommender.models.database import connection

VOIDING_LOCK = 0x78415049  # "xAPI"


class Statement(models.Model):
    """The trace of an xAPI statement: enough to know it again, to void it and to erase its learner."""

    id = models.UUIDField(primary_key=True)
    digest = models.BinaryField()
    learner = models.TextField(db_index=True)  # empty for a group
    voids = models.UUIDField(null=True)  # the target may not have arrived yet

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["voids"], condition=models.Q(voids__isnull=False), name="recommender_voids")
        ]

    def __str__(self) -> str:
        return str(self.id)


def take_turn(voiding: bool) -> None:
    """Until the transaction ends, a voiding batch runs alone, or it and its target could miss each other."""
    lock = "pg_advisory_xact_lock" if voiding else "pg_advisory_xact_lock_shared"
    with connection().cursor() as cursor:
        cursor.execute(f"SELECT {lock}(%s)", [VOIDING_LOCK])
