"""Rolls impressions and events up into the small tables that the dashboard reads."""

from recommender.services.analytics.rolling import is_due, roll_up

__all__ = ["is_due", "roll_up"]
