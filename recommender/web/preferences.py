"""The page where a learner sees what their list is based on, and changes it."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from recommender import limits, wording
from recommender.services import preferences
from recommender.services.topics import topics_for
from recommender.services.viewer import Viewer
from recommender.web.doors import refusal
from recommender.web.pages import page, way_back
from recommender.web.widget import Caller

PAGE_SIZE = 25
LISTS = ("based_on", "dismissed")  # each is paged by the parameter of its name


def view(caller: Caller) -> HttpResponse:
    request = caller.request
    if caller.viewer.key is None:
        if caller.embedded:
            return refusal(403, _("Please log in first."))
        return redirect_to_login(request.get_full_path())
    if request.method != "POST":
        return _show(caller, saved=request.GET.get("saved"))
    try:
        section = _apply(caller.viewer, request.POST)
    except ValidationError as error:
        typed = {"picked": request.POST.getlist("topics"), "goal": request.POST.get("goal", "")}
        return _show(caller, 400, errors=error.messages, **typed)
    if caller.embedded:
        return _show(caller, saved=section)
    if section == "interests":
        return redirect(way_back(caller))
    return redirect(f"{_address(caller, saved=section)}#rec-{section}")


def _apply(viewer: Viewer, data: QueryDict) -> str:
    """Each button has its own name. Returns the section of the page that changed."""
    if "personalised" in data:
        preferences.change(viewer, personalised=data["personalised"] == "on")
        return "switch"
    if "restore" in data:
        preferences.dismiss(viewer, data.get("restore", ""), dismissed=False)
        return "dismissed"
    for button in ("leave_out", "count"):
        if button in data:
            preferences.leave_out(viewer, data.get(button, ""), button == "leave_out")
            return "based_on"
    if "goal" not in data:
        raise ValidationError(_("Nothing was changed."))
    preferences.change(viewer, topics=data.getlist("topics"), goal=data.get("goal"))
    return "interests"


def _show(caller: Caller, status: int = 200, **shown: Any) -> HttpResponse:
    chosen = preferences.read(caller.viewer)
    offered = [topic.name for topic in topics_for(caller.viewer)]
    context = {
        "action": _address(caller),
        "personalised": chosen.personalised,
        "topics": list(dict.fromkeys([*offered, *chosen.topics])),
        "picked": chosen.topics,
        "goal": chosen.goal,
        "most_topics": limits.PICKED_TOPICS,
        "goal_length": limits.GOAL_LENGTH,
        **{name: _paged(caller, name, getattr(chosen, name)) for name in LISTS},
    }
    return page(caller, "preferences.html", context | shown, status)


def _paged(caller: Caller, name: str, deeds: list[preferences.Deed]) -> dict[str, Any]:
    part = Paginator(deeds, PAGE_SIZE).get_page(caller.request.GET.get(name))
    rows = [
        {
            "key": deed.course.key,
            "title": wording.title_of(deed.course),
            "action": wording.ACTIONS[deed.action],
            "when": None if deed.when is None else wording.ago(deed.when),
            "left_out": deed.left_out,
        }
        for deed in part
    ]
    return {
        "name": name,
        "rows": rows,
        "newer": part.has_previous() and _address(caller, **{name: part.number - 1}),
        "older": part.has_next() and _address(caller, **{name: part.number + 1}),
    }


def _address(caller: Caller, **changes: Any) -> str:
    pages = {name: caller.request.GET[name] for name in LISTS if name in caller.request.GET}
    return f"{caller.url('preferences')}?{urlencode({'next': way_back(caller), **pages, **changes})}"
