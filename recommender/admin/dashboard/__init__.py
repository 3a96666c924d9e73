"""The dashboard. It reads only roll-ups, so its cost does not grow with learners, events or impressions."""

from recommender.admin.dashboard.page import DashboardAdmin

__all__ = ["DashboardAdmin"]
