"""Short names for the engine's values. Each table holds lazy strings."""

from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from recommender.engine.results import Card, Removal, Why
from recommender.records import Kind, Level

SHARES = {
    "topic": _("Topic"),
    "together": _("Taken together"),
    "next": _("Taken next"),
    "popular": _("Popular"),
    "fresh": _("Fresh"),
    "fit": _("Level and language"),
    "editorial": _("Editorial rules"),
    "repeat": _("Seen or similar"),
}
REASONS = {
    Why.TOPIC: _("Similar topic"),
    Why.TOGETHER: _("Taken together"),
    Why.NEXT: _("Taken next"),
    Why.RELATED: _("Related"),
    Why.SEQUEL: _("Next part"),
    Why.STEP_UP: _("A step up"),
    Why.FOLLOWS: _("Next in the catalog"),
    Why.PATH: _("Learning path"),
    Why.UNLOCKS: _("Prerequisite"),
    Why.GOAL: _("Goal"),
    Why.PICKED: _("Picked topic"),
    Why.VIEWED: _("Viewed before"),
    Why.POPULAR: _("Popular"),
    Why.TRENDING: _("Trending"),
    Why.FRESH: _("New course"),
    Why.FIT: _("Level and language"),
    Why.EDITORIAL: _("Editor’s pick"),
    Why.EXPLORE: _("Something different"),
    Why.CATALOG: _("From the catalog"),
}
LEVELS = {
    Level.BEGINNER.value: pgettext_lazy("course level", "Beginner"),
    Level.INTERMEDIATE.value: pgettext_lazy("course level", "Intermediate"),
    Level.ADVANCED.value: pgettext_lazy("course level", "Advanced"),
    Level.ALL.value: pgettext_lazy("course level", "All levels"),
}
ACTIONS = {
    Kind.VIEWED: pgettext_lazy("what a learner did", "Viewed"),
    Kind.ENROLLED: pgettext_lazy("what a learner did", "Enrolled"),
    Kind.COMPLETED: pgettext_lazy("what a learner did", "Completed"),
    Kind.DROPPED: pgettext_lazy("what a learner did", "Dropped"),
    Kind.DISMISSED: pgettext_lazy("what a learner did", "Dismissed"),
    Kind.RESTORED: pgettext_lazy("what a learner did", "Restored"),
    Kind.ASSIGNED: pgettext_lazy("what a learner did", "Assigned"),
}
REMOVALS = {
    Removal.RETIRED: _("The course is retired."),
    Removal.HIDDEN: _("The learner may not see this course."),
    Removal.CLOSED: _("The course is not open to this learner for enrolment."),
    Removal.COMPLETED: _("The learner has completed it."),
    Removal.ENROLLED: _("The learner is enrolled in it."),
    Removal.DISMISSED: _("The learner said that they are not interested."),
    Removal.DROPPED: _("The learner dropped it."),
    Removal.OTHER_RUN: _("Another run or translation of it was taken or dismissed, or ranks higher."),
    Removal.BLOCKED: _("An editorial rule blocks it."),
    Removal.FILTERED: _("It does not pass the list’s filters."),
    Removal.PREREQUISITE: _("The learner has not completed its prerequisites."),
}


def title_of(card: Card) -> str:
    """In the active language, if the course has a title in it."""
    if not card.titles:
        return card.title
    language = get_language() or ""
    return card.titles.get(language) or card.titles.get(language.partition("-")[0]) or card.title
