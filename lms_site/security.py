from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from django.utils.cache import patch_cache_control

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def page(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """One of the site's own pages: it loads nothing inline or from outside, and no shared cache keeps it."""

    @wraps(view)
    def protected(*args: Any, **kwargs: Any) -> HttpResponseBase:
        response = view(*args, **kwargs)
        response["Content-Security-Policy"] = POLICY
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return protected
