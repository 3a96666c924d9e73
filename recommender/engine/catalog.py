"""The courses, by row: a snapshot's arrays, with the courses that changed since laid over them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import orjson

from recommender.engine.arrays import NO_ROWS, Array, Arrays, Overlaid, key_hash, top
from recommender.engine.bags import Bags
from recommender.engine.indexing import Entry, index
from recommender.engine.results import Card

KEPT_CARDS = 5_000
TERMS_TO_VECTORS = 1.5  # two courses' TF-IDF likeness runs this much lower than their vectors'


class Catalog:
    def __init__(self, shared: Arrays, changes: Sequence[Entry] = ()) -> None:
        self.shared = shared
        self.own = index(changes, {name: shared[name] for name in ("idf", "centre", "axes")})
        facts = shared["facts"]
        self.indexed = len(facts)  # rows from here on are newer than the snapshot
        self._sort_hashes(facts["hash"])
        self.changed = self.rows_of_hashes(self.own["facts"]["hash"])
        added = self.changed < 0
        self.changed[added] = self.indexed + np.arange(added.sum())
        if changes:
            facts = np.concatenate([facts, self.own["facts"][added]])
            facts[self.changed] = self.own["facts"]
            self._sort_hashes(facts["hash"])
        self.size = len(facts)

        def column(name: str) -> Array:
            return np.ascontiguousarray(facts[name])

        self.active, self.hosted, self.gated = column("active"), column("hosted"), column("gated")
        self.level, self.language, self.embedded = column("level"), column("language"), column("embedded")
        self.episode, self.published = column("episode"), column("published")
        self.continues = np.isin(self.episode - 1, self.episode)  # it has a part before
        self.duration, self.price, self.tag_counts = facts["duration"], facts["price"], column("tags")
        _, first_rows, groups = np.unique(facts["group"], return_index=True, return_inverse=True)
        self.group = first_rows[groups]
        self.has_groups = len(first_rows) < self.size
        self.has_hosted = bool(self.hosted.any())
        languages, courses = np.unique(self.language[self.language != 0], return_counts=True)
        self.multilingual, self.main_language = len(languages) > 1, languages[top(courses, 1)]
        self.vectors = self._wide("vectors")
        self.terms = Bags(self._wide("term_buckets"), self._wide("term_weights"))
        self.tags = Bags(self._wide("tag_buckets"), self._wide("tag_weights"))
        self._slots = {row: slot for slot, row in enumerate(self.changed.tolist())}
        self._cards: dict[int, Card] = {}

    def _sort_hashes(self, hashes: Array) -> None:
        self.by_hash = np.append(hashes.argsort(), -1)
        self._hashes = np.append(hashes[self.by_hash[:-1]], np.iinfo(np.int64).max)

    def _wide(self, name: str) -> Array | Overlaid:
        shared = self.shared[name]
        return Overlaid(shared, self.changed, self.own[name]) if len(self.changed) else shared

    def rows_of_hashes(self, hashes: Array) -> Array:
        """-1 for a course that has not arrived."""
        at = self._hashes.searchsorted(hashes)
        return np.where(self._hashes.take(at) == hashes, self.by_hash.take(at), -1)

    def rows_of(self, keys: Iterable[str]) -> Array:
        """Unknown keys are left out."""
        rows = [row for key in keys if (row := self.row_by_key.get(key)) is not None]
        return np.array(rows, np.intp) if rows else NO_ROWS

    @cached_property
    def keys(self) -> Array:
        keys = np.empty(self.size, object)
        keys[: self.indexed] = orjson.loads(self.shared["keys"].tobytes())
        keys[self.changed] = orjson.loads(self.own["keys"].tobytes())
        return keys

    @cached_property
    def row_by_key(self) -> dict[str, int]:
        return dict(zip(self.keys.tolist(), range(self.size), strict=True))

    def card(self, row: int) -> Card:
        if (card := self._cards.get(row)) is None:
            arrays, at = (self.own, self._slots[row]) if row in self._slots else (self.shared, row)
            start, end = arrays["card_starts"][at : at + 2]
            if len(self._cards) >= KEPT_CARDS:
                self._cards.clear()
            card = self._cards[row] = Card(**orjson.loads(arrays["cards"][start:end].tobytes()))
        return card

    def tagged(self, tag: str) -> Array:
        """A mask over all rows."""
        wanted = key_hash(tag.casefold())
        shared, own = (rows[rows[:, 0] == wanted, 1] for rows in (self.shared["tagged"], self.own["tagged"]))
        mask = np.zeros(self.size, bool)
        mask[shared] = True
        mask[self.changed] = False
        mask[self.changed[own]] = True
        return mask

    def likeness(self, sources: Array, rows: Array) -> Array:
        """sources × rows, from about 0 (unrelated) to 1. Terms stand in where a vector is missing."""
        likeness = self.vectors.take(sources, 0) @ self.vectors.take(rows, 0).T
        if not self.all_embedded:
            known = self.embedded.take(sources)[:, None] & self.embedded.take(rows)
            if len(unknown := (~known.all(0)).nonzero()[0]):
                by_terms = self.terms.products(np.eye(len(sources), dtype=np.float32), sources, rows[unknown])
                stand_in = np.minimum(by_terms * TERMS_TO_VECTORS, 1)
                likeness[:, unknown] = np.where(known[:, unknown], likeness[:, unknown], stand_in)
        return likeness

    @cached_property
    def all_embedded(self) -> bool:
        """Of the courses that have any text."""
        return not self.terms.weights.take((~self.embedded).nonzero()[0], 0).any()

    def likeness_to_mix(self, mix: Array, sources: Array, rows: Array) -> Array:
        """Much as `mix @ likeness(sources, rows)`, and quick on many rows."""
        likeness = self.vectors.take(rows, 0) @ (mix @ self.vectors.take(sources, 0))
        if not self.all_embedded:
            by_terms = self.terms.products(mix[None], sources, rows)[0] * TERMS_TO_VECTORS
            likeness = np.maximum(likeness, by_terms)
        return likeness
