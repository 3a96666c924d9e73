"""Gives each active course a vector of its present text."""

from recommender.services.embedding.pending import Embedded, embed_pending
from recommender.services.embedding.status import EmbeddingStatus, embedding_status
from recommender.services.embedding.switching import trainable_model

__all__ = ["Embedded", "EmbeddingStatus", "embed_pending", "embedding_status", "trainable_model"]
