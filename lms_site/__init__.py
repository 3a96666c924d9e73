"""A small LMS that shows the recommender at work."""

from lms_site.celery import app as celery_app

__all__ = ["celery_app"]
