"""Keeps this process's copy of the ranking's knowledge in step with the database."""

from recommender.services.serving.current import current, reload
from recommender.services.serving.edition import Edition

__all__ = ["Edition", "current", "reload"]
