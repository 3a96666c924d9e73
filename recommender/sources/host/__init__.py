"""The site that the plugin is installed in, as a source of courses, events and permissions."""

from recommender.sources.host.viewers import (
    course_key,
    learner_key,
    viewer_for,
    viewer_for_key,
    viewers_for_keys,
)

__all__ = ["course_key", "learner_key", "viewer_for", "viewer_for_key", "viewers_for_keys"]
