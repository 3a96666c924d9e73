"""A learner's list, and the lists on a course's page."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from django.http import HttpResponse
from django.utils import timezone, translation
from rest_framework import serializers
from rest_framework.request import Request

from recommender.api import paging
from recommender.api.bodies import json_response, to_json
from recommender.api.endpoint import Endpoint
from recommender.api.fields import Key
from recommender.api.filters import Filters, length_and_filters
from recommender.api.operations import ForLearner, Operation
from recommender.api.presenting import Recommended, recommended
from recommender.engine.related import Relation
from recommender.engine.request import Wanted
from recommender.services.fallbacks import Fallback
from recommender.services.recommend import Listing, recommend, related_courses
from recommender.services.tracking import Surface, receipt_for

# The last body made of each Listing, with what else it was made from. It goes when its Listing does.
_bodies: WeakKeyDictionary[Listing, tuple[tuple[Any, ...], bytes]] = WeakKeyDictionary()


class Paged(serializers.Serializer):
    cursor = serializers.CharField(
        required=False, allow_blank=True, help_text="`next_cursor` from the page before."
    )


class AboutCourse(serializers.Serializer):
    course = Key(help_text="The course's key.")


class Page(serializers.Serializer):
    results = Recommended(many=True)
    next_cursor = serializers.CharField(allow_null=True, help_text="Null on the last page.")
    receipt = serializers.CharField(help_text="Send it back with this page's impressions and clicks.")
    personalised = serializers.BooleanField(help_text="Whether the learner's history or wishes shaped it.")
    fallbacks = serializers.ListField(
        child=serializers.ChoiceField([each.value for each in Fallback if each is not Fallback.UNAVAILABLE]),
        help_text="Why the list is less than the full service. Normally empty.",
    )


class ListEndpoint(Endpoint):
    def page_of(
        self, fetch: Callable[[int, Wanted], Listing], surface: Surface, course: str = ""
    ) -> HttpResponse:
        query, viewer = self.request.query_params, self.viewer
        k, wanted = length_and_filters(query)
        subject = viewer.key, surface.value, course, wanted
        page = paging.page(lambda length: fetch(length, wanted), k, query.get("cursor") or None, subject)
        listing, origin = page.listing, self.origin()
        setting = subject, k, translation.get_language(), timezone.get_current_timezone(), origin
        kept = _bodies.get(listing)
        if kept is None or kept[0] != setting:
            body = {
                "results": [recommended(item, origin) for item in page.items],
                "next_cursor": paging.next_cursor(page, k, subject),
                "receipt": receipt_for(viewer, listing, surface, page.start),
                "personalised": listing.personalised,
                "fallbacks": listing.fallbacks,
            }
            kept = _bodies[listing] = setting, to_json(body)
        return json_response(kept[1])


class Recommendations(ListEndpoint):
    @Operation(
        "recommendations", "A learner's list", Page, query=[Filters, Paged, ForLearner], refusals=[404]
    )
    def get(self, request: Request) -> HttpResponse:
        """The best courses for this learner, each with its reason. Reading it records nothing."""
        return self.page_of(lambda k, wanted: recommend(self.viewer, k, wanted), Surface.FOR_YOU)


def course_page_list(relation: Relation, summary: str) -> type[Endpoint]:
    query = [AboutCourse, Filters, Paged, ForLearner]

    class Related(ListEndpoint):
        @Operation(f"{relation}_courses", summary, Page, query=query, refusals=[404])
        def get(self, request: Request) -> HttpResponse:
            """It holds only courses that are truly related, so it may be short or empty."""
            viewer, course = self.viewer, self.key_in_query("course")
            return self.page_of(
                lambda k, wanted: related_courses(viewer, course, relation, k, wanted),
                Surface(relation),
                course,
            )

    return Related


Similar = course_page_list(Relation.SIMILAR, "Courses like one course")
Next = course_page_list(Relation.NEXT, "The next step after one course")
Bundle = course_page_list(Relation.BUNDLE, "Courses often taken with one course")
