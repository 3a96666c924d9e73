from functools import cache
from typing import Any

from django.http import HttpResponse
from django.urls import URLPattern
from rest_framework.request import Request

from recommender.api.bodies import json_response, to_json
from recommender.api.endpoint import Endpoint
from recommender.api.operations import Audience, Operation


class Schema(Endpoint):
    endpoints: tuple[URLPattern, ...] = ()

    @Operation("schema", "The OpenAPI document", dict[str, Any], Audience.ANYONE)
    def get(self, request: Request) -> HttpResponse:
        return json_response(_rendered(self.endpoints, request.path.removesuffix("schema/")))


@cache
def _rendered(endpoints: tuple[URLPattern, ...], root: str) -> bytes:
    from recommender.api.openapi import document

    return to_json(document(list(endpoints), root))
