"""What a learner tells the recommender, and what it goes by."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from recommender import limits
from recommender.api.bodies import json_response
from recommender.api.endpoint import Endpoint
from recommender.api.errors import Refusal
from recommender.api.fields import Flag, Input, Many, OneOf, Text
from recommender.api.lists import AboutCourse
from recommender.api.operations import ForLearner, Operation
from recommender.api.presenting import CourseName, course_name, moment
from recommender.records import Kind
from recommender.services import preferences
from recommender.services.topics import topics_for

TOPIC_LENGTH = 5 * limits.TAG_LENGTH


class Deed(serializers.Serializer):
    course = CourseName()
    action = OneOf(Kind)
    time = serializers.DateTimeField(allow_null=True)
    left_out = serializers.BooleanField()


class LearnerPreferences(serializers.Serializer):
    personalised = serializers.BooleanField()
    topics = serializers.ListField(child=serializers.CharField())
    goal = serializers.CharField()
    based_on = Deed(many=True, help_text="The courses that lists go by, latest first.")
    dismissed = Deed(many=True, help_text="Latest first.")


class PreferenceChanges(Input):
    personalised = Flag(required=False)
    topics = Many(
        Text(TOPIC_LENGTH), limits.PICKED_TOPICS, required=False, help_text="They replace the earlier picks."
    )
    goal = Text(limits.GOAL_LENGTH, required=False, help_text="In the learner's own words. Empty removes it.")


class Topic(serializers.Serializer):
    name = serializers.CharField()


class TopicList(serializers.Serializer):
    results = Topic(many=True)


class PreferencesEndpoint(Endpoint):
    def current(self) -> HttpResponse:
        found, origin = preferences.read(self.viewer), self.origin()

        def shown(deed: preferences.Deed) -> dict[str, Any]:
            course, time = course_name(deed.course, origin), moment(deed.when)
            return {"course": course, "action": deed.action, "time": time, "left_out": deed.left_out}

        deeds = {"based_on": list(map(shown, found.based_on)), "dismissed": list(map(shown, found.dismissed))}
        return json_response(found._asdict() | deeds)


class Preferences(PreferencesEndpoint):
    @Operation(
        "read_preferences", "What a learner's lists are based on", LearnerPreferences, query=[ForLearner]
    )
    def get(self, request: Request) -> HttpResponse:
        return self.current()

    @Operation(
        "change_preferences",
        "Set topics, a goal or personalisation",
        LearnerPreferences,
        query=[ForLearner],
        body=PreferenceChanges,
        refusals=[404],
    )
    def patch(self, request: Request) -> HttpResponse:
        """A field that is left out stays as it is. A goal counts once the worker has embedded it."""
        try:
            preferences.change(self.viewer, **self.body())
        except ValidationError as error:  # lengths have been checked, so it is a topic that is not on offer
            raise Refusal(404, "unknown_topic", error.messages[0]) from None
        return self.current()


class LeftOut(PreferencesEndpoint):
    QUERY = [AboutCourse, ForLearner]

    @Operation("leave_out", "Stop basing lists on a course", LearnerPreferences, query=QUERY, refusals=[404])
    def put(self, request: Request) -> HttpResponse:
        preferences.leave_out(self.viewer, self.key_in_query("course"))
        return self.current()

    @Operation(
        "take_back_in", "Base lists on a course again", LearnerPreferences, query=QUERY, refusals=[404]
    )
    def delete(self, request: Request) -> HttpResponse:
        preferences.leave_out(self.viewer, self.key_in_query("course"), left_out=False)
        return self.current()


class Topics(Endpoint):
    @Operation("topics", "Topics that a learner can pick", TopicList, query=[ForLearner])
    def get(self, request: Request) -> HttpResponse:
        """The largest first."""
        return json_response({"results": [{"name": topic.name} for topic in topics_for(self.viewer)]})
