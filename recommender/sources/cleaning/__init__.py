"""Raw values from any source, made into clean records."""

from recommender.sources.cleaning.course import course_record
from recommender.sources.cleaning.text import InvalidValue, clean_key

__all__ = ["InvalidValue", "clean_key", "course_record"]
