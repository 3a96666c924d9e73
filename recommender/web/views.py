"""Loading a list after the page, and what a learner does with one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from recommender import wording
from recommender.services import preferences
from recommender.services.tracking import record_impressions
from recommender.web import options, widget
from recommender.web.doors import address, refusal
from recommender.web.pages import page, way_back
from recommender.web.widget import Caller


def fragment(caller: Caller) -> HttpResponse:
    return HttpResponse(widget.widget_html(caller, _options(caller), way_back(caller)))


def whole_page(caller: Caller) -> HttpResponse:
    """Where a lazy widget leads without JavaScript."""
    wanted = _options(caller)._replace(heading_level=1)
    html = widget.widget_html(caller, wanted, caller.request.get_full_path())
    return page(caller, "list.html", {"widget": SafeString(html)})


def _options(caller: Caller) -> options.Options:
    query = caller.request.GET
    if caller.embedded:
        return options.parse(options.as_texts({name: query.get(name) for name in options.NAMES}))
    return options.parse(widget.signed_options(query.get("options", "")))


def dismiss(caller: Caller) -> HttpResponse:
    if caller.viewer.key is None:
        return refusal(403, _("Please log in first."))
    data = caller.request.POST
    undo = "undo" in data
    card = preferences.dismiss(caller.viewer, data.get("course", ""), dismissed=not undo)
    if caller.embedded or "quiet" in data:
        return HttpResponse(status=204)
    if undo:
        return redirect(way_back(caller))
    return page(caller, "dismissed.html", {"course": card, "title": wording.title_of(card)})


def track(caller: Caller) -> HttpResponse:
    data = caller.request.POST
    shown, clicked = data.getlist("shown"), data.getlist("clicked")
    record_impressions(caller.viewer, data.get("receipt", ""), shown, clicked, address(caller.request))
    return HttpResponse(status=204)


def script(request: HttpRequest) -> HttpResponse:
    """A lasting address for other sites, as the static file's own may hold a hash."""
    return redirect(static("recommender/widget.js"))
