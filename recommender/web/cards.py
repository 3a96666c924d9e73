"""A list's cards as HTML. `language` and `day` are arguments only so that what is kept depends on them."""

import zlib
from datetime import date

from django.template.loader import render_to_string
from django.utils import formats, timezone
from django.utils.translation import get_language, get_language_info, gettext, ngettext

from recommender import wording
from recommender.engine.results import Card, Recommendation, Why
from recommender.services.recommend import Listing
from recommender.web.stencils import Stencil, kept

HUES = 8
LEAST_PERCENT = 3


def cards_html(listing: Listing, dismissable: bool) -> str:
    zone = timezone.get_current_timezone()
    return _cards(listing, dismissable, get_language(), (zone, timezone.now().astimezone(zone).date()))


@kept(200)
def _cards(listing: Listing, dismissable: bool, language: str | None, day: tuple[object, date]) -> str:
    return "".join(
        _card(item.course, _label(item), dismissable, language).fill(
            reason=wording.sentence_html(item.reason), why=_why(item, language)
        )
        for item in listing.items
    )


def _label(item: Recommendation) -> Why | None:
    if item.editorial or item.reason.kind is Why.EDITORIAL:
        return Why.EDITORIAL
    return Why.EXPLORE if item.reason.kind is Why.EXPLORE else None


@kept()
def _card(course: Card, label: Why | None, dismissable: bool, language: str | None) -> Stencil:
    title, topic = wording.title_of(course), next(iter(course.tags), "")
    context = {
        "course": course,
        "title": title,
        "topic": topic,
        "initial": next((letter for letter in title if letter.isalnum()), "").upper(),
        "hue": str(zlib.crc32(course.key.encode()) % HUES),
        "facts": _facts(course.level, course.duration, course.language, language),
        "label": label and wording.REASONS[label],
        "dismissable": dismissable,
        "words": _words(language),
    }
    return Stencil("card.html", context, "reason", "why")


@kept()
def _words(language: str | None) -> dict[str, str]:
    return {"why": gettext("Why this?"), "dismiss": gettext("Not interested")}


@kept()
def _facts(level: str, hours: float | None, taught_in: str, language: str | None) -> str:
    facts = [str(wording.LEVELS[level])] if level else []
    if hours:
        facts.append(_duration(hours))
    if taught_in and taught_in != (language or "").partition("-")[0]:
        try:
            facts.append(get_language_info(taught_in)["name_local"].capitalize())
        except KeyError:
            facts.append(taught_in.upper())
    return " · ".join(facts)


def _duration(hours: float) -> str:
    if hours < 1.5 and (minutes := max(round(hours * 60), 1)) != 60:
        return ngettext("%(n)s minute", "%(n)s minutes", minutes) % {"n": minutes}
    return ngettext("%(n)s hour", "%(n)s hours", round(hours)) % {"n": formats.number_format(round(hours))}


def _why(item: Recommendation, language: str | None) -> str:
    """Each share that raised the score, as a part of all that did."""
    raised = sorted(((share, name) for name, share in item.shares.items() if share > 0), reverse=True)
    total = sum(share for share, _ in raised)
    percents = [(name, round(100 * share / total)) for share, name in raised]
    rows = "".join(_share(name, percent, language) for name, percent in percents if percent >= LEAST_PERCENT)
    return _explanation(_label(item), bool(rows), language).fill(shares=rows)


@kept()
def _share(name: str, percent: int, language: str | None) -> str:
    context = {"label": wording.SHARES[name], "percent": percent}
    return render_to_string("recommender/widget/share.html", context)


@kept()
def _explanation(label: Why | None, has_shares: bool, language: str | None) -> Stencil:
    return Stencil("why.html", {"label": label, "has_shares": has_shares}, "shares")
