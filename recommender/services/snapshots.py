"""Chooses the snapshot that serves."""

from typing import Any

from recommender.engine.arrays import Arrays
from recommender.models import Snapshot, State, snapshot_store
from recommender.models.database import atomic, lock

KEPT = 3


def publish(arrays: Arrays, revision: int, **fields: Any) -> Snapshot:
    """Store and serve a snapshot, unless an admin holds another. One made from later data wins."""
    with atomic():
        lock("snapshots")
        if newer := Snapshot.objects.filter(revision__gt=revision, damage="").first():
            return newer
        snapshot = snapshot_store.store(arrays, revision=revision, **fields)
        State.advance()
        State.objects.filter(held=False).update(snapshot=snapshot)
    with atomic():
        lock("snapshots")
        oldest_kept = min(Snapshot.objects.filter(damage="").values_list("pk", flat=True)[:KEPT], default=0)
        old = Snapshot.objects.filter(pk__lt=oldest_kept).exclude(pk=State.current().snapshot_id or 0)
        old.delete()
    return snapshot


def hold(snapshot: Snapshot) -> None:
    """Serve this snapshot until `release`, whatever is trained meanwhile."""
    with atomic():
        lock("snapshots")
        State.advance()
        State.objects.update(snapshot=snapshot, held=True)


def release() -> None:
    with atomic():
        State.advance()
        State.objects.update(snapshot=Snapshot.objects.filter(damage="").first(), held=False)
