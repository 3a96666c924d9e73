"""The part of an xAPI 1.0.3 store that senders need. Plain Django views, so no DRF setting can open them."""

import re
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from rest_framework.exceptions import AuthenticationFailed

from recommender import limits
from recommender.api.basic_auth import RememberingBasicAuthentication
from recommender.api.bodies import read_json, refused
from recommender.api.endpoint import SERVICE_PERMISSION, outside_transactions
from recommender.api.errors import Refusal, invalid, refusal_for, service_only
from recommender.services import rates
from recommender.services.guard import BATCH_SECONDS, guarded
from recommender.sources.cleaning import InvalidValue
from recommender.sources.xapi import Conflict, read_statements, store_statements, with_id

VERSION_HEADER = "X-Experience-API-Version"
VERSION = {VERSION_HEADER: "1.0.3"}


@login_not_required
@outside_transactions
@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"version": ["1.0.3"]}, headers=VERSION)


@csrf_exempt  # cookies are ignored, and no other site can make a browser send the version header
@login_not_required
@outside_transactions
def statements(request: HttpRequest) -> HttpResponse:
    try:
        admit(request)
        return receive(request)
    except InvalidValue as error:
        return refused(invalid(str(error)), VERSION)
    except Conflict as error:
        return refused(Refusal(409, "conflict", str(error)), VERSION)
    except Exception as error:
        if refusal := refusal_for(error):
            return refused(refusal, VERSION)
        raise


def admit(request: Any) -> None:
    try:
        user, _ = RememberingBasicAuthentication().authenticate(request) or (None, None)
    except AuthenticationFailed:
        user = None
    if user is None:
        message = "Send a valid username and password by Basic authentication."
        raise Refusal(401, "not_authenticated", message, headers={"WWW-Authenticate": 'Basic realm="xAPI"'})
    if not user.has_perm(SERVICE_PERMISSION):
        raise service_only()
    rates.admit(user.pk, service=True)
    if request.method not in ("POST", "PUT"):
        message = "Statements can be sent with POST or PUT. They cannot be read back."
        raise Refusal(405, "method_not_allowed", message, headers={"Allow": "POST, PUT"})
    if not re.fullmatch(r"1\.0(\.\d+)?", request.headers.get(VERSION_HEADER, "").strip()):
        raise invalid(f"Send the header {VERSION_HEADER}: 1.0.3.")


def receive(request: HttpRequest) -> HttpResponse:
    body = read_json(request, limits.BODY_BYTES)
    if request.method == "PUT":
        body = with_id(body, request.GET.get("statementId"))
    if isinstance(body, list) and len(body) > limits.BATCH_SIZE:
        raise Refusal(413, "too_large", f"A batch can have at most {limits.BATCH_SIZE:,} statements.")
    readings = read_statements(body)
    with guarded(writing=True, timeout=BATCH_SECONDS):
        store_statements(readings)
    if request.method == "PUT":
        return HttpResponse(status=204, headers=VERSION)
    return JsonResponse([reading.id for reading in readings], safe=False, headers=VERSION)
