"""Which cards were on screen, and which were clicked."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from recommender import limits
from recommender.api.bodies import json_response
from recommender.api.endpoint import Endpoint
from recommender.api.events import Refused
from recommender.api.fields import Input, Key, Many, Text
from recommender.api.operations import ForLearner, Operation
from recommender.services.tracking import BadReceipt, record_impressions

RECEIPT_LENGTH = 20 * limits.LIST_LENGTH


class SeenPage(Input):
    receipt = Text(RECEIPT_LENGTH, help_text="The page's `receipt`.")
    shown = Many(Key(), limits.LIST_LENGTH, required=False, help_text="The courses that came on screen.")
    clicked = Many(Key(), limits.LIST_LENGTH, required=False, help_text="These count as shown too.")


class ImpressionBatch(Input):
    pages = Many(SeenPage(), limits.RECEIPTS_PER_BATCH)


class ImpressionsRecorded(serializers.Serializer):
    stored = serializers.IntegerField(help_text="Cards that were not yet known to be shown, or clicked.")
    refused = Refused(many=True, help_text="Pages of which nothing was stored.")


class Impressions(Endpoint):
    @Operation(
        "record_impressions",
        "Record impressions and clicks",
        ImpressionsRecorded,
        query=[ForLearner],
        body=ImpressionBatch,
    )
    def post(self, request: Request) -> HttpResponse:
        """Only for courses that the receipt shows were served to this learner. A repeat counts once."""
        viewer, stored, refused = self.viewer, 0, []
        for index, page in enumerate(self.body()["pages"]):
            try:
                stored += record_impressions(viewer, **page)
            except BadReceipt as error:
                refused.append({"index": index, "code": "bad_receipt", "message": str(error)})
        return json_response({"stored": stored, "refused": refused})
