"""Cards that were on screen, and the daily roll-ups that outlive them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

STAGES = ("shown", "clicked", "enrolled", "completed")
BITS = {stage: 1 << place for place, stage in enumerate(STAGES)}


class Impression(models.Model):
    """One course, seen by one viewer on one surface on one day. Write it through `services.tracking`."""

    day = models.DateField()  # when the list was served, in UTC
    identity = models.BigIntegerField()  # a keyed digest of day, viewer, surface and course
    listing = models.BigIntegerField()  # shared by the cards of one list
    learner = models.TextField(blank=True)  # empty for visitors, and with personalisation off
    course = models.TextField()
    surface = models.TextField()
    reason = models.TextField()
    position = models.SmallIntegerField()  # from 1
    experiment = models.BigIntegerField(null=True)
    arm = models.TextField(blank=True)
    time = models.DateTimeField()
    clicked = models.BooleanField(db_default=False)
    enrolled = models.BooleanField(db_default=False)
    completed = models.BooleanField(db_default=False)
    uncounted = models.SmallIntegerField(db_default=BITS["shown"])  # the BITS that DailyCount still lacks

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["day", "identity"], name="recommender_seen_once")]
        indexes = [
            models.Index(fields=["learner", "course"], name="recommender_seen_by"),
            models.Index(fields=["id"], condition=~models.Q(uncounted=0), name="recommender_uncounted"),
        ]

    def __str__(self) -> str:
        return f"{self.course} on {self.day}"


class DailyCount(models.Model):
    """What became of the cards that were shown on one day."""

    day = models.DateField()
    surface = models.TextField()
    reason = models.TextField()
    shown = models.BigIntegerField()
    clicked = models.BigIntegerField()
    enrolled = models.BigIntegerField()
    completed = models.BigIntegerField()

    class Meta:
        verbose_name = _("dashboard")
        verbose_name_plural = _("dashboard")
        default_permissions = ("view",)
        constraints = [
            models.UniqueConstraint(fields=["day", "surface", "reason"], name="recommender_one_daily_count")
        ]

    def __str__(self) -> str:
        return f"{self.day} {self.surface} {self.reason}"


class DailyQuality(models.Model):
    day = models.DateField(primary_key=True)
    diversity = models.FloatField(null=True)
    coverage = models.FloatField(null=True)
    breadth = models.JSONField(null=True)  # see `services.analytics.breadth`

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.day)


class ShownCourse(models.Model):
    """A course that has been on someone's screen at least once."""

    course = models.TextField(primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.course
