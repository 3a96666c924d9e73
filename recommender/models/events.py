from django.db import models
from django.utils.translation import gettext_lazy as _

from recommender.models.database import choices
from recommender.records import Kind, Source

# For a WITH clause. It is never run, but locks the table before the statement reads: see `erasure.erase`.
NO_ERASURE_MEANWHILE = "no_erasure_meanwhile AS (SELECT FROM recommender_erasure FOR KEY SHARE)"


class Event(models.Model):
    """What a learner did. Write it through `services.events`, which keeps the profile in step."""

    learner = models.TextField(_("learner"))
    course = models.TextField(_("course"))  # the course may not have arrived yet
    kind = models.TextField(_("kind"), choices=choices(Kind))
    time = models.DateTimeField(_("time"), null=True, blank=True)  # without one, the id is the order
    source = models.TextField(_("source"), choices=choices(Source))
    identity = models.BinaryField()  # a digest of the sender's id, or else of course, kind and time

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        permissions = [("act_as_service", "Can send courses and events, and act for any learner")]
        constraints = [models.UniqueConstraint(fields=["learner", "identity"], name="recommender_event_once")]

    def __str__(self) -> str:
        return f"{self.learner} {self.kind} {self.course}"


class Erasure(models.Model):
    """Keeps an erased learner's past out, should a retry, a file or a reconcile offer it again."""

    digest = models.BinaryField(primary_key=True)  # SHA-256 of the learner's key
    time = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Erased at {self.time}"
