"""The plugin's own pages."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from recommender.web.widget import Caller


def page(caller: Caller, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """Inside the site's frame, or bare for the web component."""
    frame = "recommender/widget/bare.html" if caller.embedded else "recommender/base.html"
    context |= {"frame": frame, "embedded": caller.embedded, "back": way_back(caller)}
    return render(caller.request, f"recommender/{template}", context, status=status)


def way_back(caller: Caller) -> str:
    """The page that the learner came from. It is always on this site."""
    path = caller.request.POST.get("next") or caller.request.GET.get("next", "")
    is_ours = path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)
    return path if is_ours else "/"
