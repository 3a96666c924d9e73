from django.db import models


class FallbackCount(models.Model):
    """How many requests got less than the full service on one day, and why."""

    day = models.DateField()
    kind = models.TextField()  # a `services.fallbacks.Fallback`
    count = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["day", "kind"], name="recommender_one_count")]

    def __str__(self) -> str:
        return f"{self.day} {self.kind}: {self.count}"
