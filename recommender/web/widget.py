"""The whole widget as HTML."""

from html import escape
from typing import NamedTuple

from django.core import signing
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import get_script_prefix, reverse
from django.utils.http import urlencode
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from recommender.conf import config
from recommender.engine.related import Relation
from recommender.services import recommend
from recommender.services.tracking import Surface, receipt_for
from recommender.services.viewer import Viewer
from recommender.web.cards import cards_html
from recommender.web.options import Options
from recommender.web.stencils import Stencil, kept

HEADINGS = {
    Surface.FOR_YOU: _("Recommended for you"),
    Surface.SIMILAR: _("Similar courses"),
    Surface.NEXT: _("What to take next"),
    Surface.BUNDLE: _("Often taken together"),
}


class Caller(NamedTuple):
    request: HttpRequest
    viewer: Viewer
    embedded: bool = False  # on another site, and named by a token in place of a session

    def url(self, name: str) -> str:
        return url_of(name, self.embedded)


def url_of(name: str, embedded: bool = False) -> str:
    return reverse(f"recommender:{'embed' if embedded else 'widget'}-{name}")


def widget_html(caller: Caller, options: Options, back: str) -> str:
    """`back` is the page that it is shown on. Raises Unavailable and UnknownCourse."""
    request, viewer, embedded = caller
    if options.surface is Surface.FOR_YOU:
        listing = recommend.recommend(viewer, options.k, options.wanted)
    else:
        relation = Relation(options.surface.value)
        listing = recommend.related_courses(viewer, options.course, relation, options.k, options.wanted)
    own = viewer.key is not None and options.surface is Surface.FOR_YOU
    if not listing.items and not own:
        return nothing(*listing.fallbacks)
    look = options._replace(course=""), embedded, own, listing.personalised, bool(listing.items)
    return _frame(*look, get_language(), get_script_prefix()).fill(
        cards=cards_html(listing, own),
        receipt=receipt_for(viewer, listing, options.surface),
        fallbacks=" ".join(listing.fallbacks),
        csrf=get_token(request) if own and not embedded else "",
        back=escape(back),
        back_query=urlencode({"next": back}),
    )


def nothing(*fallbacks: str) -> str:
    return f'<div hidden data-recommender-fallback="{" ".join(fallbacks)}"></div>' if fallbacks else ""


@kept(256)
def _frame(
    options: Options, embedded: bool, own: bool, personalised: bool, has_cards: bool, *kept_by: str | None
) -> Stencil:
    context = {
        "options": options,
        "heading": options.heading or HEADINGS[options.surface],
        "embedded": embedded,
        "own": own,
        "personalised": personalised,
        "has_cards": has_cards,
        "hosted": config().HOST is not None,
        "urls": {name: url_of(name, embedded) for name in ("dismiss", "track", "preferences")},
    }
    return Stencil("list.html", context, "cards", "receipt", "fallbacks", "csrf", "back", "back_query")


def placeholder_html(given: dict[str, str]) -> str:
    """The same for everyone. Its options are signed, so only a list that a page holds can be asked for."""
    query = urlencode({"options": _signer().sign_object(given)})
    return _placeholder(get_language(), get_script_prefix()).fill(query=query)


def signed_options(signed: str) -> dict[str, str]:
    """Raises BadSignature."""
    return _signer().unsign_object(signed)


@kept(256)
def _placeholder(*kept_by: str | None) -> Stencil:
    return Stencil("lazy.html", {}, "query")


def assets_html(nonce: object) -> str:
    return _assets(nonce is not None, get_script_prefix()).fill(nonce=escape(str(nonce)))


@kept(256)
def _assets(has_nonce: bool, prefix: str) -> Stencil:
    return Stencil("assets.html", {"has_nonce": has_nonce}, "nonce")


def _signer() -> signing.Signer:
    return signing.Signer(salt="recommender.widget")
