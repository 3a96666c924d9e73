"""The base of every REST view. Of the host's DRF settings it takes only the authentication classes."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.core.signals import got_request_exception
from django.db import connections, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.log import log_response
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.settings import api_settings
from rest_framework.views import APIView

from recommender.api.bodies import JSON, read_json, refused
from recommender.api.errors import Refusal, invalid, refusal_for, service_only
from recommender.api.fields import Key
from recommender.api.operations import Audience, Operation
from recommender.services import rates
from recommender.services.viewer import Viewer
from recommender.sources.host import learner_key, viewer_for, viewer_for_key

SERVICE_PERMISSION = "recommender.act_as_service"
A_KEY = Key()


def outside_transactions[View: Callable[..., Any]](view: View) -> View:
    """ATOMIC_REQUESTS would meet a database that is down before the view could answer for it."""
    for alias in connections:
        view = transaction.non_atomic_requests(using=alias)(view)
    return view


class LeftUnread(BaseParser):
    """A session's CSRF check asks for the parsed body, which must wait until its sender is admitted."""

    media_type = "*/*"

    def parse(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {}


class Endpoint(APIView):
    schema = None  # keeps it out of the host's own schema
    parser_classes = [LeftUnread]
    content_negotiation_class = DefaultContentNegotiation
    operation: Operation

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        return outside_transactions(super().as_view(**options))

    def get_authenticators(self) -> list[Any]:
        classes: Any = api_settings.DEFAULT_AUTHENTICATION_CLASSES
        return [authenticator() for authenticator in classes]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if hasattr(request, "LANGUAGE_CODE") or "HTTP_ACCEPT_LANGUAGE" not in request.META:
            return self.answer(request)
        with translation.override(translation.get_language_from_request(request)):
            return self.answer(request)

    def answer(self, request: HttpRequest) -> HttpResponse:
        self.request = self.initialize_request(request)
        try:
            handler = self.handler_for(request.method or "")
            self.operation = vars(handler)["operation"]
            if self.operation.audience is not Audience.ANYONE:
                self.admit(self.request)
            response = handler(self.request)
        except Exception as error:
            response = self.answer_to(error)
        response["Cache-Control"] = "private, no-store"
        response["Content-Language"] = translation.get_language() or "en"
        return response

    def handler_for(self, method: str) -> Callable[[Request], HttpResponse]:
        handler = getattr(self, method.lower(), None) if method.lower() in self.http_method_names else None
        if handler is None or not hasattr(handler, "operation"):
            allowed = ", ".join(name for name in self.allowed_methods if name != "OPTIONS")
            message = _("Use %(methods)s.") % {"methods": allowed}
            raise Refusal(405, "method_not_allowed", message, headers={"Allow": allowed})
        return handler

    def admit(self, request: Request) -> None:
        if not (request.user and request.user.is_authenticated):
            raise exceptions.NotAuthenticated
        # Permissions cost two queries, which a learner who reads their own list is spared.
        may_be_service = request.method != "GET" or "learner" in request.query_params
        rates.admit(request.user.pk, service=may_be_service and self.is_service)
        if self.operation.audience is Audience.SERVICE and not self.is_service:
            raise service_only()

    def answer_to(self, error: Exception) -> HttpResponse:
        if isinstance(error, exceptions.NotAuthenticated | exceptions.AuthenticationFailed):
            challenges = (each.authenticate_header(self.request) for each in self.get_authenticators())
            challenge = next(filter(None, challenges), None)
            status, headers = (401, {"WWW-Authenticate": challenge}) if challenge else (403, {})
            error = Refusal(status, "not_authenticated", str(error.detail), headers=headers)
        refusal = refusal_for(error)
        return refused(refusal) if refusal else self.failed(error)

    def failed(self, error: Exception) -> HttpResponse:
        """The host's error reporting hears of it as of any other fault."""
        request = self.request._request
        response = refused(Refusal(500, "server_error", _("The server has failed.")))
        got_request_exception.send(sender=None, request=request)
        log_response("Server error: %s", request.path, response=response, request=request, exception=error)
        return response

    @cached_property
    def is_service(self) -> bool:
        return self.request.user.has_perm(SERVICE_PERMISSION)

    @cached_property
    def viewer(self) -> Viewer:
        """The caller, or the learner that a service names."""
        user = self.request.user
        if "learner" not in self.request.query_params:
            return viewer_for(user)
        if (key := self.key_in_query("learner")) == learner_key(user):
            return viewer_for(user)
        if not self.is_service:
            raise service_only()
        return viewer_for_key(key)

    def origin(self) -> str:
        request = self.request._request
        return f"{request.scheme}://{request.get_host()}"

    def key_in_query(self, name: str) -> str:
        given = self.request.query_params.getlist(name)
        if len(given) != 1:
            raise invalid({name: _("Give this parameter exactly once.")})
        try:
            return A_KEY.run_validation(given[0])
        except exceptions.ValidationError as error:
            raise invalid({name: error.detail}) from None

    def body(self) -> dict[str, Any]:
        request = self.request._request
        assert self.operation.body
        if request.content_type != JSON:
            raise Refusal(415, "unsupported_media_type", _("Send the header Content-Type: application/json."))
        return self.operation.body().run_validation(read_json(request, self.operation.body_bytes))


class Nowhere(Endpoint):
    def handler_for(self, method: str) -> Callable[[Request], HttpResponse]:
        raise Refusal(404, "not_found", _("There is no such endpoint. Each path ends with a slash."))
