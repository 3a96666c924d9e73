"""JSON in and out."""

from collections.abc import Mapping
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from recommender import limits
from recommender.api.errors import Refusal

JSON = "application/json"


def read_json(request: HttpRequest, limit: int) -> Any:
    declared = request.META.get("CONTENT_LENGTH") or ""
    # Read as a stream: `request.body` has the host's limit, which is meant for forms.
    if (str(declared).isdecimal() and int(declared) > limit) or len(body := request.read(limit + 1)) > limit:
        message = _("The body is over the limit of %(limit)d MB.") % {"limit": limit // 2**20}
        raise Refusal(413, "too_large", message)
    if len(body) > limits.BODY_VALUES and sum(map(body.count, b",[{")) > limits.BODY_VALUES:
        raise Refusal(413, "too_large", _("The body has too many values. Send smaller batches."))
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
        message = _("The body must be JSON in UTF-8: %(error)s") % {"error": error}
        raise Refusal(400, "malformed_json", message) from None


def to_json(data: Any) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_UTC_Z)


def json_response(data: Any) -> HttpResponse:
    """Bytes are taken to be JSON already."""
    return HttpResponse(data if isinstance(data, bytes) else to_json(data), JSON)


def refused(refusal: Refusal, headers: Mapping[str, str] | None = None) -> HttpResponse:
    body = {"code": refusal.code, "message": refusal.message, "details": refusal.details}
    return HttpResponse(to_json(body), JSON, refusal.status, headers={**refusal.headers, **(headers or {})})
