"""Chooses the snapshot that serves."""

from recommender.models import Snapshot, State
from recommender.models.database import atomic

KEPT = 3


def publish(snapshot: Snapshot) -> None:
    """Serve a new snapshot, unless an admin holds another, and delete the oldest."""
    with atomic():
        State.advance()
        State.objects.filter(held=False).update(snapshot=snapshot)
        kept = Snapshot.objects.filter(damage="").values_list("pk", flat=True)[:KEPT]
        Snapshot.objects.filter(pk__lt=min(kept)).exclude(pk=State.current().snapshot_id or 0).delete()


def hold(snapshot: Snapshot) -> None:
    """Serve this snapshot until `release`, whatever is trained meanwhile."""
    with atomic():
        State.advance()
        State.objects.update(snapshot=snapshot, held=True)


def release() -> None:
    with atomic():
        State.advance()
        State.objects.update(snapshot=Snapshot.objects.filter(damage="").first(), held=False)
