from django.db import models
from django.utils.translation import gettext_lazy as _


class Snapshot(models.Model):
    """One training's result. It is stored with its parts in one transaction, and holds no learner's key."""

    created = models.DateTimeField(_("created"), auto_now_add=True)
    model = models.TextField(_("encoder"), blank=True)
    revision = models.BigIntegerField(editable=False)  # courses changed after it are laid over the snapshot
    digest = models.TextField(editable=False)
    report = models.JSONField(_("report"), default=dict)
    damage = models.TextField(_("damage"), blank=True)  # why it could not be loaded

    class Meta:
        verbose_name = _("snapshot")
        verbose_name_plural = _("snapshots")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.pk} ({self.created:%Y-%m-%d %H:%M})"


class SnapshotPart(models.Model):
    """A slice of one array's .npy file."""

    snapshot = models.ForeignKey(Snapshot, models.CASCADE, related_name="parts")
    name = models.TextField()
    data = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
