"""The part of an xAPI 1.0.3 store that senders need. Plain Django views, so no DRF setting can open them."""

import re
from typing import Any

import orjson
from django.contrib.auth.decorators import login_not_required
from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from rest_framework.exceptions import AuthenticationFailed

from recommender import limits
from recommender.api.basic_auth import RememberingBasicAuthentication
from recommender.services.guard import Unavailable, guarded
from recommender.sources.cleaning import InvalidValue
from recommender.sources.xapi import Conflict, read_statements, store_statements, with_id

VERSION_HEADER = "X-Experience-API-Version"
VERSION = {VERSION_HEADER: "1.0.3"}
TIMEOUT_SECONDS = 20
REFUSAL_HEADERS = {
    401: {"WWW-Authenticate": 'Basic realm="xAPI"'},
    405: {"Allow": "POST, PUT"},
    503: {"Retry-After": "5"},
}


class Refusal(Exception):
    def __init__(self, status: int, cause: str) -> None:
        self.status, self.cause = status, cause


@login_not_required
@transaction.non_atomic_requests
@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"version": ["1.0.3"]}, headers=VERSION)


@csrf_exempt  # cookies are ignored, and no other site can make a browser send the version header
@login_not_required
@transaction.non_atomic_requests
def statements(request: HttpRequest) -> HttpResponse:
    try:
        admit(request)
        return receive(request)
    except Refusal as refusal:
        return refused(refusal.status, refusal.cause)
    except InvalidValue as error:
        return refused(400, str(error))
    except Conflict as error:
        return refused(409, str(error))
    except (Unavailable, Error):
        return refused(503, "The database is unavailable. Send the statements again later.")


def admit(request: Any) -> None:
    try:
        user, _ = RememberingBasicAuthentication().authenticate(request) or (None, None)
    except AuthenticationFailed:
        user = None
    if user is None:
        raise Refusal(401, "Send a valid username and password by Basic authentication.")
    if not user.has_perm("recommender.act_as_service"):
        raise Refusal(403, "This user lacks the permission recommender.act_as_service.")
    if request.method not in ("POST", "PUT"):
        raise Refusal(405, "Statements can be sent with POST or PUT. They cannot be read back.")
    if not re.fullmatch(r"1\.0(\.\d+)?", request.headers.get(VERSION_HEADER, "").strip()):
        raise Refusal(400, f"Send the header {VERSION_HEADER}: 1.0.3.")


def receive(request: HttpRequest) -> HttpResponse:
    body = json_body(request)
    if request.method == "PUT":
        body = with_id(body, request.GET.get("statementId"))
    if isinstance(body, list) and len(body) > limits.BATCH_SIZE:
        raise Refusal(413, f"A batch can have at most {limits.BATCH_SIZE:,} statements.")
    readings = read_statements(body)
    with guarded(writing=True, timeout=TIMEOUT_SECONDS):
        store_statements(readings)
    if request.method == "PUT":
        return HttpResponse(status=204, headers=VERSION)
    return JsonResponse([reading.id for reading in readings], safe=False, headers=VERSION)


def json_body(request: HttpRequest) -> object:
    # Read as a stream: `request.body` has the host's limit, which is meant for forms.
    body = request.read(limits.BODY_BYTES + 1)
    if len(body) > limits.BODY_BYTES:
        raise Refusal(413, f"The body is over the limit of {limits.BODY_BYTES // 2**20} MB.")
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
        raise Refusal(400, f"The body must be JSON in UTF-8, with no attachments: {error}") from None


def refused(status: int, cause: str) -> HttpResponse:
    return JsonResponse({"detail": cause}, status=status, headers=VERSION | REFUSAL_HEADERS.get(status, {}))
