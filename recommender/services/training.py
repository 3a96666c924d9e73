"""Trains a snapshot from what is stored, and chooses the one that serves."""

from collections.abc import Callable

from recommender.engine.indexing import fit_space, index
from recommender.models import Snapshot, State, snapshot_store
from recommender.models.database import atomic
from recommender.models.entries import entries_since
from recommender.services import serving
from recommender.services.embedding import trainable_model


def train(progress: Callable[[str], object] | None = None) -> Snapshot | None:
    model, revision = trainable_model(), State.current().revision
    entries = [entry for _, entry in entries_since(model, -1)]
    if not entries:
        return None
    with atomic():
        snapshot = snapshot_store.store(index(entries, fit_space(entries)), model=model, revision=revision)
        State.advance()
        State.objects.update(snapshot=snapshot)
    serving.reload()
    return snapshot
