"""What one revision of the database looks like to the engine. It is never changed, only replaced."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from recommender.conf import config
from recommender.engine.arrays import Arrays
from recommender.engine.indexing import Entry, fit_space, index
from recommender.engine.knowledge import Knowledge
from recommender.engine.steering import Steering
from recommender.models import Snapshot, snapshot_store
from recommender.models.entries import entries_since
from recommender.models.lookup import Version
from recommender.services.fallbacks import Fallback

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Edition:
    version: Version
    model: str
    arrays: Arrays | None  # the snapshot's
    damaged: bool  # the chosen snapshot is, so these arrays are an older one's
    changes: dict[int, Entry]  # by the course's id
    courses_revision: int  # `changes` are whole up to here
    knowledge: Knowledge
    memory: dict[Any, Any] = field(default_factory=dict, init=False)  # results that hold while this serves

    @cached_property
    def steering(self) -> Steering:
        return Steering(self.knowledge, self.version.steering)

    @cached_property
    def fallbacks(self) -> tuple[Fallback, ...]:
        catalog = self.knowledge.catalog
        happening = {
            Fallback.TF_IDF: config().MODEL and not catalog.embedded.any() and not catalog.all_embedded,
            Fallback.UNTRAINED: self.arrays is None,
            Fallback.DAMAGED_SNAPSHOT: self.damaged,
            Fallback.CATCHING_UP: self.courses_revision != self.version.revision,
        }
        return tuple(fallback for fallback, happens in happening.items() if happens)

    def with_changes(self, version: Version, entries: Iterable[tuple[int, Entry]]) -> Edition:
        changes, knowledge = self.changes, self.knowledge
        if new := dict(entries):
            knowledge = _knowledge(self.arrays, changes := changes | new)
        version = version._replace(snapshot=self.version.snapshot)
        return replace(
            self, version=version, changes=changes, courses_revision=version.revision, knowledge=knowledge
        )

    def withholding(self, version: Version, retired: Iterable[str], hosted: Iterable[str]) -> Edition:
        """Until a large change has loaded, this keeps what it may have hidden out of sight."""
        catalog = self.knowledge.catalog
        taken_over = [row for row in catalog.rows_of(hosted).tolist() if not catalog.hosted[row]]
        knowledge = self.knowledge.without([*catalog.rows_of(retired).tolist(), *taken_over])
        return replace(self, version=version._replace(snapshot=self.version.snapshot), knowledge=knowledge)


def build(version: Version) -> Edition:
    snapshot, arrays = last_good_snapshot(version.snapshot)
    model, since = (snapshot.model, snapshot.revision) if snapshot else (config().MODEL, -1)
    changes = dict(entries_since(model, since))
    damaged = version.snapshot is not None and (snapshot is None or snapshot.pk != version.snapshot)
    return Edition(version, model, arrays, damaged, changes, version.revision, _knowledge(arrays, changes))


def last_good_snapshot(chosen: int | None) -> tuple[Snapshot, Arrays] | tuple[None, None]:
    for snapshot in Snapshot.objects.filter(pk__lte=chosen, damage="") if chosen else ():
        try:
            return snapshot, snapshot_store.load(snapshot)
        except snapshot_store.Damaged as damage:
            logger.error("Snapshot %s is damaged. %s", snapshot.pk, damage)
            Snapshot.objects.filter(pk=snapshot.pk).update(damage=str(damage))
    return None, None


def _knowledge(arrays: Arrays | None, changes: dict[int, Entry]) -> Knowledge:
    entries = [changes[course] for course in sorted(changes)]
    return Knowledge(arrays, entries) if arrays else Knowledge(index(entries, fit_space(entries)))
