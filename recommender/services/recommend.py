"""Lists for a viewer. Every function here raises `guard.Unavailable` when the plugin's database is."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from recommender.engine import rank, related
from recommender.engine.related import Relation
from recommender.engine.request import ANYTHING, Learner, Request, Wanted
from recommender.engine.results import Recommendation, Verdict
from recommender.engine.weights import Weights
from recommender.models.lookup import learners
from recommender.services import serving
from recommender.services.fallbacks import Fallback
from recommender.services.remembering import remembered
from recommender.services.viewer import Viewer

HOUR = 3600


class UnknownCourse(LookupError):
    """There is no such course, or the viewer may not see it: the two must look the same."""


@dataclass(frozen=True, eq=False)
class Listing:
    items: list[Recommendation]
    personalised: bool  # whether the learner has a history or wishes, and lets them count
    fallbacks: tuple[Fallback, ...]
    experiment: int | None = None
    arm: str = ""  # "a" or "b" in an experiment


def recommend(
    viewer: Viewer, k: int = 10, wanted: Wanted = ANYTHING, weights: Weights | None = None
) -> Listing:
    """A longer list starts with the shorter. `weights` stand in for the saved ones, for a preview."""
    edition, learner = serving.current(viewer.key)
    request, arm = request_for(edition, viewer, learner, wanted, weights)

    def compute(request: Request) -> Listing:
        items, personalised = rank.rank(edition.knowledge, edition.steering, request, k)
        return Listing(
            items, personalised, edition.fallbacks, edition.steering.experiment if arm else None, arm
        )

    return remembered(edition.memory, (k, arm), request, viewer.audience, compute)


def related_courses(
    viewer: Viewer, course: str, relation: Relation = Relation.SIMILAR, k: int = 10, wanted: Wanted = ANYTHING
) -> Listing:
    """For a course's page. It holds only courses that are truly related, so it may be short or empty."""
    edition, learner = serving.current(viewer.key)
    row = _row_of(edition, course)

    def compute(request: Request) -> Listing:
        items = related.related(edition.knowledge, edition.steering, request, row, relation, k)
        if items is None:
            raise UnknownCourse
        return Listing(items, False, edition.fallbacks)

    request, _ = request_for(edition, viewer, learner, wanted)
    return remembered(edition.memory, (k, relation, row), request, viewer.audience, compute, about=course)


def verdict(viewer: Viewer, course: str, weights: Weights | None = None) -> Verdict:
    """For admins: it also tells of courses that the viewer may not see."""
    edition, learner = serving.current(viewer.key)
    request, _ = request_for(edition, viewer, learner, weights=weights)
    return rank.judge(edition.knowledge, edition.steering, request, _row_of(edition, course))


def recommend_for_all(
    edition: serving.Edition, viewers: Sequence[Viewer], k: int
) -> list[list[Recommendation]]:
    """The lists that `recommend` would give, with one query for all of the profiles."""
    profiles = learners([viewer.key or "" for viewer in viewers])
    requests = (request_for(edition, *asker)[0] for asker in zip(viewers, profiles, strict=True))
    return [rank.rank(edition.knowledge, edition.steering, request, k).items for request in requests]


def request_for(
    edition: serving.Edition,
    viewer: Viewer,
    learner: Learner,
    wanted: Wanted = ANYTHING,
    weights: Weights | None = None,
) -> tuple[Request, str]:
    """With the learner's arm in a running experiment."""
    now = time.time()
    weights, arm = (weights, "") if weights else edition.steering.weights_for(viewer.key)
    rules = edition.steering.rules_for(now, viewer.groups)
    # To the hour, so that a list stays the same from one reload to the next.
    return Request(learner, now // HOUR * HOUR, weights, wanted, viewer.access, rules), arm


def _row_of(edition: serving.Edition, course: str) -> int:
    row = edition.knowledge.catalog.row_by_key.get(course)
    if row is None:
        raise UnknownCourse
    return row
