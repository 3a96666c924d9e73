"""The one shape of an error, and which exception becomes which."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import Error as DatabaseError
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers
from rest_framework.settings import api_settings

from recommender.services.guard import Unavailable
from recommender.services.rates import TooFast
from recommender.services.recommend import UnknownCourse

DETAILS_SHOWN = 20
RETRY_SECONDS = 5


class Detail(serializers.Serializer):
    field = serializers.CharField(help_text="A path such as `events.3.kind`, or empty for the whole body.")
    message = serializers.CharField()


class Error(serializers.Serializer):
    code = serializers.CharField(help_text="For programs. It does not change with the language.")
    message = serializers.CharField()
    details = Detail(many=True)


class Refusal(Exception):
    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        details: Sequence[dict[str, str]] = (),
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self.status, self.code, self.message = status, code, message
        self.details, self.headers = details, headers or {}


def invalid(problems: Any) -> Refusal:
    """From messages by field, nested as a serializer's are."""
    details = list(islice(_details(problems, ()), DETAILS_SHOWN))
    return Refusal(400, "invalid", ": ".join(filter(None, details[0].values())), details)


def service_only() -> Refusal:
    return Refusal(403, "forbidden", _("This needs the permission recommender.act_as_service."))


def unknown_course() -> Refusal:
    return Refusal(404, "unknown_course", _("There is no such course."))


def refusal_for(error: Exception) -> Refusal | None:
    """None for a fault of the server's own."""
    match error:
        case Refusal():
            return error
        case exceptions.ValidationError():
            return invalid(error.detail)
        case UnknownCourse():
            return unknown_course()
        case TooFast(retry_after=seconds):
            message = _("Too many requests. Wait a little, and try again.")
            return Refusal(429, "too_many_requests", message, headers={"Retry-After": str(seconds)})
        case Unavailable() | DatabaseError():
            message = _("Recommendations are unavailable. Try again later.")
            return Refusal(503, "unavailable", message, headers={"Retry-After": str(RETRY_SECONDS)})
        case PermissionDenied():
            return Refusal(403, "forbidden", _("This account is not a learner’s."))
        case exceptions.PermissionDenied():
            return Refusal(403, "forbidden", str(error.detail))
        case exceptions.APIException():
            return Refusal(error.status_code, error.default_code, str(error.detail))
        case SuspiciousOperation():
            return invalid(_("The request’s host or number of parameters is not allowed."))
    return None


def _details(problems: Any, path: tuple[Any, ...]) -> Iterator[dict[str, str]]:
    if isinstance(problems, str):
        names = [str(name)[:100] for name in path if name != api_settings.NON_FIELD_ERRORS_KEY]
        yield {"field": ".".join(names), "message": str(problems)}
    elif isinstance(problems, Mapping):
        for name, inner in problems.items():
            yield from _details(inner, (*path, name))
    else:
        for inner in problems:
            yield from _details(inner, path)
