"""A batch of candidates before one learner, with the comparisons that several signals share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.knowledge import Knowledge
from recommender.engine.taste import SITTING, Taste

WISH_CORE = 8
SHARED_TAG = np.float32(0.3)  # counts as this much likeness


@dataclass
class Scene:
    knowledge: Knowledge
    taste: Taste
    rows: Array
    now: float

    def __post_init__(self) -> None:
        catalog, sources = self.knowledge.catalog, self.taste.rows
        self.likeness = catalog.likeness(sources, self.rows)
        self.ties = self.knowledge.neighbours.between(sources, self.rows, catalog.size)
        strengths = self.ties.astype(np.float32).reshape(len(sources), len(self.rows) * 8)
        strengths *= strengths
        pulls = (self.taste.mixes * np.float32(300 / 255**2)) @ strengths
        # channels × mixes × candidates
        self.pulls = np.log1p(pulls, out=pulls).reshape(len(pulls), len(self.rows), 8).transpose(2, 0, 1)
        self.popularity = self.knowledge.popularity.take(self.rows, 0, mode="clip").T
        self.obscurity = self.knowledge.obscurity.take(self.rows, 0, mode="clip").T
        self.levels, self.source_levels = catalog.level.take(self.rows), catalog.level.take(sources)
        self.tag_overlap = self._tag_overlap()
        self.has_levels = bool(np.count_nonzero(self.source_levels))
        # sources × candidates: whether the candidate is the source's next part
        self.sequels = (catalog.episode.take(sources) + 1)[:, None] == catalog.episode.take(self.rows)
        self.has_sequels = bool(np.count_nonzero(self.sequels))
        self.is_sequel = self.sequels.any(0) if self.has_sequels else np.False_

    def expected(self) -> Array | float:
        """The sequence model's view, from 0 up."""
        model, chances = self.knowledge.sequence, self.taste.chances
        if model is None or chances is None:
            return 0.0
        return np.log1p(chances.take(model.numbers.take(self.rows)) * np.float32(3000)) / 2

    def _tag_overlap(self) -> Array:
        """Jaccard's measure: the first three mixes × candidates."""
        catalog, sources, mixes = self.knowledge.catalog, self.taste.rows, self.taste.mixes[:SITTING]
        if not np.count_nonzero(own := catalog.tag_counts.take(sources)):
            return np.zeros((SITTING, len(self.rows)), np.float32)
        shared = catalog.tags.products(mixes, sources, self.rows)
        return shared / np.maximum((mixes @ own)[:, None] + catalog.tag_counts.take(self.rows) - shared, 1)

    def familiarity(self) -> Array:
        """How near each candidate is to anything that the learner took or asked for."""
        nearness = np.maximum(self.likeness.max(0, initial=0), (self.tag_overlap[0] > 0) * SHARED_TAG)
        return np.maximum(nearness, self.wished.max(0)) if self.taste.wishes else nearness

    @cached_property
    def wished(self) -> Array:
        """wishes × candidates, from 0 to 1."""
        catalog = self.knowledge.catalog
        wished = np.zeros((len(self.taste.wishes), len(self.rows)), np.float32)
        for match, wish in zip(wished, self.taste.wishes, strict=True):
            by_row = np.zeros(catalog.size, np.float32)
            by_row[wish.rows] = np.linspace(1, 0.3, len(wish.rows)) ** 2
            core = wish.rows[:WISH_CORE]
            like = catalog.likeness_to_mix(np.full(len(core), 1 / len(core), np.float32), core, self.rows)
            match[:] = (by_row.take(self.rows) + like.clip(0, 1)) / 2
        return wished
