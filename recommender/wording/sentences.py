"""A reason as a sentence. It says only what the reason holds, so a part that is missing is left unsaid."""

from collections.abc import Callable
from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_noop as _

from recommender.engine.results import Reason, Why
from recommender.records import Kind
from recommender.wording.labels import title_of
from recommender.wording.times import ago

PLAIN = {
    Why.TOPIC: _("Similar to courses that you showed interest in"),
    Why.TOGETHER: _("Often taken with courses that you showed interest in"),
    Why.NEXT: _("Often taken after courses that you showed interest in"),
    Why.RELATED: _("Related to courses that you showed interest in"),
    Why.SEQUEL: _("The next part of a series"),
    Why.STEP_UP: _("A step up from a course that you showed interest in"),
    Why.FOLLOWS: _("Comes next in the catalog"),
    Why.PATH: _("The next step on a learning path"),
    Why.UNLOCKS: _("Unlocks another course"),
    Why.GOAL: _("Matches your goal"),
    Why.PICKED: _("Matches a topic that you picked"),
    Why.VIEWED: _("You looked at this course before"),
    Why.POPULAR: _("Popular with other learners"),
    Why.TRENDING: _("Trending with other learners"),
    Why.FRESH: _("New in the catalog"),
    Why.FIT: _("Suits your level or language"),
    Why.EDITORIAL: _("Picked by the editors"),
    Why.EXPLORE: _("Suggested for you to explore"),
    Why.CATALOG: _("From the catalog"),
}
WITH_TOPICS = {
    Why.TOPIC: _("Covers %(topics)s"),
    Why.GOAL: _("Matches your goal “%(topics)s”"),
    Why.PICKED: _("Matches a topic that you picked: %(topics)s"),
}
WITH_SOURCE = {
    # Translators: "source" is a course's title, which may go on: ", which you completed today". Keep it last.
    Why.TOPIC: _("Similar to %(source)s"),
    Why.TOGETHER: _("Often taken with %(source)s"),
    Why.NEXT: _("Often taken after %(source)s"),
    Why.RELATED: _("Related to %(source)s"),
    Why.SEQUEL: _("The next part after %(source)s"),
    Why.STEP_UP: _("A step up from %(source)s"),
    Why.FOLLOWS: _("Comes next in the catalog after %(source)s"),
    Why.PATH: _("The next step on the learning path after %(source)s"),
    Why.UNLOCKS: _("Take this first to unlock %(source)s"),
}
WITH_BOTH = {
    Why.TOPIC: _("Covers %(topics)s, like %(source)s"),
    Why.RELATED: _("Covers %(topics)s, like %(source)s"),
    Why.STEP_UP: _("A step up in %(topics)s from %(source)s"),
}
VIEWED_WHEN = _("You looked at this course %(when)s")
AND = _("%(first)s and %(last)s")
QUOTED = _("“%(title)s”")
DEEDS: dict[Kind | None, tuple[str, str]] = {
    Kind.VIEWED: (_("%(title)s, which you viewed"), _("%(title)s, which you viewed %(when)s")),
    Kind.ENROLLED: (_("%(title)s, in which you enrolled"), _("%(title)s, in which you enrolled %(when)s")),
    Kind.COMPLETED: (_("%(title)s, which you completed"), _("%(title)s, which you completed %(when)s")),
}


def sentence(reason: Reason) -> str:
    language = get_language()
    return _word(reason, language, str, _translated(QUOTED, language))


def sentence_html(reason: Reason) -> SafeString:
    """The source is a <cite>, and <bdi> keeps text that runs the other way from scrambling the rest."""
    return SafeString(_word(reason, get_language(), _isolated, "<cite>%(title)s</cite>"))


def _word(reason: Reason, language: str | None, text: Callable[[str], str], cited: str) -> str:
    kind, source, action, when, topics = reason
    template, parts = PLAIN[kind], {}
    if when is not None:
        parts["when"] = ago(when)
        template = VIEWED_WHEN if kind is Why.VIEWED else template
    if topics:
        *others, last = map(text, topics)
        both = {"first": ", ".join(others), "last": last}
        parts["topics"] = _translated(AND, language) % both if others else last
        template = WITH_TOPICS.get(kind, template)
    if source and kind in WITH_SOURCE:
        parts["source"] = parts["title"] = cited % {"title": text(title_of(source))}
        if action in DEEDS:
            parts["source"] = _translated(DEEDS[action][when is not None], language) % parts
        template = WITH_BOTH[kind] if topics and kind in WITH_BOTH else WITH_SOURCE[kind]
    return _translated(template, language) % parts


@lru_cache(maxsize=1024)
def _translated(message: str, language: str | None) -> str:
    return gettext(message)


def _isolated(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"
