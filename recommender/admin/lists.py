"""A learner's list as the admin shows it."""

from typing import Any

from recommender.admin.notices import FALLBACKS
from recommender.engine.weights import Weights
from recommender.services.fallbacks import Fallback
from recommender.services.guard import Unavailable
from recommender.services.recommend import Listing, recommend
from recommender.sources.host import viewer_for, viewer_for_key
from recommender.wording import sentence_html, title_of


def preview(learner: str, weights: Weights | None = None) -> dict[str, Any]:
    """The list that is served now and, given weights, the one that they would give. No key is a visitor."""
    viewer = viewer_for_key(learner) if learner else viewer_for(None)
    try:
        before = recommend(viewer)
        after = recommend(viewer, weights=weights) if weights else before
    except Unavailable:
        return {"notices": [FALLBACKS[Fallback.UNAVAILABLE]]}
    return {
        "before": _rows(before, beside=after),
        "after": _rows(after, beside=before),
        "personalised": before.personalised,
        "arm": before.arm.upper(),
        "notices": [FALLBACKS[fallback] for fallback in before.fallbacks],
    }


def _rows(listing: Listing, beside: Listing) -> list[dict[str, Any]]:
    places = {item.course.key: place for place, item in enumerate(beside.items)}
    return [
        {
            "key": item.course.key,
            "title": title_of(item.course),
            "reason": sentence_html(item.reason),
            "editorial": item.editorial,
            "in_both": item.course.key in places,
            "up": max(places.get(item.course.key, place) - place, 0),
            "down": max(place - places.get(item.course.key, place), 0),
        }
        for place, item in enumerate(listing.items)
    ]
