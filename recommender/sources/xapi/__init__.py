"""Events and courses from xAPI 1.0.3 statements."""

from recommender.sources.xapi.reading import read_statements, with_id
from recommender.sources.xapi.storing import Conflict, store_statements

__all__ = ["Conflict", "read_statements", "store_statements", "with_id"]
