"""The two ways to the widget's views: this site's session, and another site's token."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from rest_framework.request import Request
from rest_framework.settings import api_settings
from rest_framework.throttling import BaseThrottle

from recommender.conf import config
from recommender.services import rates
from recommender.services.guard import Unavailable
from recommender.services.recommend import UnknownCourse
from recommender.services.tracking import BadReceipt
from recommender.sources.host import viewer_for, viewer_for_key
from recommender.web.options import BadOption
from recommender.web.tokens import BadToken, learner_in
from recommender.web.widget import Caller

View = Callable[[Caller], HttpResponse]
Door = Callable[[HttpRequest], HttpResponse]
PREFLIGHT = {"Access-Control-Allow-Headers": "Authorization", "Access-Control-Max-Age": "7200"}


def by_session(view: View, *methods: str, csrf: bool = True) -> Door:
    @login_not_required  # the host's `visible_to` decides what a visitor sees
    def door(request: HttpRequest) -> HttpResponse:
        return _answer(view, methods, Caller(request, viewer_for(getattr(request, "user", None))))

    return csrf_protect(door) if csrf else csrf_exempt(door)


def by_token(view: View, *methods: str) -> Door:
    def admitted(request: HttpRequest) -> HttpResponse:
        if request.method == "OPTIONS":
            return HttpResponse(status=204, headers=PREFLIGHT)
        try:
            learner = learner_in(request.headers.get("Authorization", "").removeprefix("Bearer "))
        except BadToken as error:
            return refusal(403, str(error))
        viewer = viewer_for(None) if learner is None else viewer_for_key(learner)
        with translation.override(_language(request.GET.get("lang", ""))):
            return _answer(view, methods, Caller(request, viewer, embedded=True))

    @login_not_required
    @csrf_exempt  # cookies count for nothing here
    def door(request: HttpRequest) -> HttpResponse:
        origin = request.headers.get("Origin") or f"{request.scheme}://{request.get_host()}"
        if origin in config().ALLOWED_ORIGINS:
            response = admitted(request)
            response["Access-Control-Allow-Origin"] = origin
        else:
            response = refusal(403, "This origin is not in the recommender's ALLOWED_ORIGINS.")
        patch_vary_headers(response, ["Origin"])
        return response

    return door


def refusal(status: int, message: str, **headers: str) -> HttpResponse:
    return HttpResponse(message, "text/plain; charset=utf-8", status, headers=headers)


def address(request: HttpRequest) -> str:
    """Anyone can send X-Forwarded-For, so it counts only where the site has said how many proxies it has."""
    if api_settings.NUM_PROXIES is None:
        return request.META.get("REMOTE_ADDR", "")
    return BaseThrottle().get_ident(Request(request))


def _answer(view: View, methods: tuple[str, ...], caller: Caller) -> HttpResponse:
    request = caller.request
    try:
        rates.admit(caller.viewer.key or ("visitor", address(request)))
        allowed = request.method in methods
        response = view(caller) if allowed else refusal(405, "", Allow=", ".join(methods))
    except rates.TooFast as error:
        response = refusal(429, _("Too many requests. Please wait a moment."))
        response["Retry-After"] = error.retry_after
    except Unavailable:
        response = refusal(503, _("Recommendations are unavailable just now. Please try again later."))
    except UnknownCourse:
        response = refusal(404, _("There is no such course."))
    except BadSignature:
        response = refusal(400, _("This address is damaged or out of date."))
    except (BadOption, BadReceipt) as error:
        response = refusal(400, str(error))
    add_never_cache_headers(response)
    return response


def _language(code: str) -> str:
    try:
        return translation.get_supported_language_variant(code.lower())
    except LookupError:
        return translation.get_language() or settings.LANGUAGE_CODE
