"""The template tags. None of them raises into the host's page."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import template
from django.template.base import Parser, Token
from django.utils.safestring import SafeString

from recommender.services.course_views import record_view
from recommender.services.fallbacks import Fallback
from recommender.services.guard import Unavailable
from recommender.services.rates import TooFast
from recommender.services.recommend import UnknownCourse
from recommender.services.tracking import Surface
from recommender.sources.cleaning import clean_key
from recommender.sources.host import course_key, learner_key, viewer_for
from recommender.web import options, widget

logger = logging.getLogger(__name__)
register = template.Library()


def list_tag(function: Callable[..., SafeString]) -> Callable[..., SafeString]:
    """A simple tag that is lazy inside {% cache %}, which would hand one learner's list to the next."""
    name = function.__name__
    register.simple_tag(function, takes_context=True)
    compile_simply = register.tags[name]

    def compile_tag(parser: Parser, token: Token) -> Any:
        node: Any = compile_simply(parser, token)
        if any(command == "cache" for command, _ in parser.command_stack):
            node.kwargs["lazy"] = parser.compile_filter("True")
        return node

    register.tag(name, compile_tag)
    return function


@list_tag
def recommended_for_you(context: template.Context, **given: Any) -> SafeString:
    return _safely(context, None, given)


@list_tag
def similar_courses(context: template.Context, course: object, **given: Any) -> SafeString:
    return _safely(context, course, given | {"list": Surface.SIMILAR})


@list_tag
def next_courses(context: template.Context, course: object, **given: Any) -> SafeString:
    return _safely(context, course, given | {"list": Surface.NEXT})


@list_tag
def bundled_courses(context: template.Context, course: object, **given: Any) -> SafeString:
    return _safely(context, course, given | {"list": Surface.BUNDLE})


@register.simple_tag(takes_context=True)
def track_course_view(context: template.Context, course: object) -> str:
    try:
        request = _request(context)
        learner = learner_key(getattr(request, "user", None))
        prefetched = "prefetch" in request.headers.get("Sec-Purpose", "")
        if course and learner and request.method == "GET" and not prefetched:
            with suppress(Unavailable, TooFast):
                record_view(learner, clean_key(course_key(course)))
    except Exception:
        logger.exception("A course's view was not recorded.")
    return ""


@register.simple_tag(takes_context=True)
def recommender_assets(context: template.Context) -> SafeString:
    """The widget's stylesheet and script, with the nonce of Django or of django-csp if there is one."""
    nonce = context.get("csp_nonce", getattr(_request(context), "csp_nonce", None))
    return SafeString(widget.assets_html(nonce))


def _safely(context: template.Context, course: object, given: dict[str, Any]) -> SafeString:
    try:
        html = _widget(context, given | {"course": None if course is None else course_key(course)})
    except Unavailable:
        html = widget.nothing(Fallback.UNAVAILABLE)
    except UnknownCourse:
        html = ""
    except Exception:
        logger.exception("The recommender's widget was left out of a page.")
        html = widget.nothing("error")
    return SafeString(html)


def _widget(context: template.Context, given: dict[str, Any]) -> str:
    lazy, texts = given.pop("lazy", False), options.as_texts(given)
    wanted, request = options.parse(texts), _request(context)
    if lazy or request is None:
        return recommender_assets(context) + SafeString(widget.placeholder_html(texts))
    user = getattr(request, "user", None)
    if user is not None and user.is_authenticated:
        # @cache_page stores a page before any middleware can add "Vary: Cookie". This is its own off switch.
        getattr(request, "_request", request)._cache_update_cache = False
    html = widget.widget_html(widget.Caller(request, viewer_for(user)), wanted, request.get_full_path())
    return html and recommender_assets(context) + SafeString(html)


def _request(context: template.Context) -> Any:
    return getattr(context, "request", None) or context.get("request")
