"""The OpenAPI document. It is made on first use, so that a web process seldom loads drf-spectacular."""

import inspect
import threading
from typing import Any

from django.urls import URLPattern, path
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.settings import SPECTACULAR_DEFAULTS, patched_settings
from drf_spectacular.utils import OpenApiResponse

from recommender.api.bodies import JSON
from recommender.api.errors import Error
from recommender.api.fields import Input
from recommender.api.operations import Audience, Operation

HOSTS_OWN = ("SERVE_", "DEFAULT_GENERATOR_CLASS", "OAUTH2_", "AUTHENTICATION_WHITELIST")
SETTINGS = {name: value for name, value in SPECTACULAR_DEFAULTS.items() if not name.startswith(HOSTS_OWN)} | {
    "TITLE": "Course recommender",
    "DESCRIPTION": "Explained course recommendations. Text follows the Accept-Language header.",
    "VERSION": "1",
    "COMPONENT_SPLIT_PATCH": False,
    # Naming the enums would fill a cache that the host's own schema reads.
    "POSTPROCESSING_HOOKS": ["drf_spectacular.hooks.postprocess_schema_enum_id_removal"],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "SORT_OPERATIONS": False,
}
REFUSALS = {
    400: "A parameter or the body is invalid, or past its limit.",
    401: "The credentials are missing or wrong.",
    403: "The caller may not do this.",
    404: "The course, topic or cursor is unknown. A hidden course looks the same.",
    409: "Two different courses have one key.",
    413: "The body is too large.",
    415: "The body is not application/json.",
    429: "Too many requests. Retry-After says how many seconds to wait.",
    503: "The database is unavailable. It is safe to send the request again.",
}

_patching = threading.Lock()


class OperationSchema(AutoSchema):
    @property
    def declared(self) -> Operation:
        return getattr(self.view, self.method.lower()).operation

    def get_operation_id(self) -> str:
        return self.declared.name

    def get_summary(self) -> str:
        return self.declared.summary

    def get_description(self, *unused: Any) -> str:
        text = " ".join((inspect.getdoc(getattr(self.view, self.method.lower())) or "").split())
        is_for_service = self.declared.audience is Audience.SERVICE
        return f"{text} It needs the service permission.".lstrip() if is_for_service else text

    def get_tags(self) -> list[str]:
        return [self.declared.audience.name.lower()]

    def get_auth(self) -> list[Any]:
        return [] if self.declared.audience is Audience.ANYONE else super().get_auth()

    def get_override_parameters(self) -> list[Any]:
        return list(self.declared.query)

    def get_request_serializer(self) -> Any:
        return self.declared.body and {JSON: self.declared.body}

    def get_response_serializers(self) -> Any:
        declared, statuses = self.declared, set(self.declared.refusals)
        statuses |= set() if declared.audience is Audience.ANYONE else {401, 403, 429, 503}
        statuses |= {400, 413, 415} if declared.body else {400} if declared.query else set()
        refusals = {(status, JSON): OpenApiResponse(Error, REFUSALS[status]) for status in sorted(statuses)}
        return {(200, JSON): OpenApiResponse(declared.answer, "Success."), **refusals}

    def _get_format_parameters(self) -> list[Any]:
        return []

    def _get_request_body(self, direction: Any = "request") -> Any:
        body = super()._get_request_body(direction)
        return body and body | {"required": True}

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        schema = super()._map_basic_serializer(serializer, direction)
        return schema | {"additionalProperties": False} if isinstance(serializer, Input) else schema


def document(endpoints: list[URLPattern], root: str) -> dict[str, Any]:
    """These endpoints alone, whatever the host's SPECTACULAR_SETTINGS, which are put back afterwards."""
    patterns = [path(root.lstrip("/") + str(each.pattern), described(each.callback)) for each in endpoints]
    with _patching, patched_settings(SETTINGS):
        return SchemaGenerator(patterns=patterns).get_schema(public=True)


def described(view: Any) -> Any:
    """The served class has no schema, or the host's document would list it."""
    attributes: dict[str, Any] = {
        "schema": OperationSchema(),
        "versioning_class": None,
        "permission_classes": [],
    }
    described: Any = type(view.cls.__name__, (view.cls,), attributes)
    return described.as_view()
