"""Export and erase one learner."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from recommender.api.bodies import json_response
from recommender.api.endpoint import Endpoint
from recommender.api.fields import Key
from recommender.api.operations import Audience, Operation
from recommender.services import erasure
from recommender.services.guard import BATCH_SECONDS, guarded

EXPORT = {
    "type": "object",
    "properties": {"learner": {"type": "string"}},
    "required": ["learner"],
    "additionalProperties": {"type": "array", "items": {"type": "object"}},
}


class AboutLearner(serializers.Serializer):
    learner = Key(help_text="The learner's key.")


class Erased(serializers.Serializer):
    erased = serializers.IntegerField(help_text="Rows deleted.")


class LearnerData(Endpoint):
    @Operation("export_learner", "Export one learner", EXPORT, Audience.SERVICE, query=[AboutLearner])
    def get(self, request: Request) -> HttpResponse:
        """All that is held on the learner: the rows of each table, under its name."""
        learner = self.key_in_query("learner")
        with guarded(timeout=BATCH_SECONDS):
            return json_response(erasure.export(learner))

    @Operation("erase_learner", "Erase one learner", Erased, Audience.SERVICE, query=[AboutLearner])
    def delete(self, request: Request) -> HttpResponse:
        """Their past stays out, even if it is sent again. What they do from now on is recorded as usual."""
        learner = self.key_in_query("learner")
        with guarded(writing=True, timeout=BATCH_SECONDS):
            return json_response({"erased": erasure.erase(learner)})
