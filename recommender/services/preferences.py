"""What a learner tells the recommender, and what it goes by. Every function raises `guard.Unavailable`."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender import limits
from recommender.engine import history
from recommender.engine.results import Card
from recommender.models import Profile
from recommender.models.database import atomic
from recommender.records import EventRecord, Kind, Source
from recommender.services import serving
from recommender.services.dispatch import send_on_commit
from recommender.services.events import record_events
from recommender.services.guard import guarded
from recommender.services.topics import topics_for
from recommender.services.viewer import Viewer
from recommender.services.visibility import visible, visible_card


class Deed(NamedTuple):
    course: Card
    action: Kind
    when: float | None  # seconds since 1970
    left_out: bool


class Preferences(NamedTuple):
    personalised: bool
    topics: list[str]
    goal: str
    based_on: list[Deed]  # latest first, as is `dismissed`; only courses that the learner may see
    dismissed: list[Deed]


def read(viewer: Viewer) -> Preferences:
    edition, learner = serving.current(_key(viewer))
    catalog, left_out = edition.knowledge.catalog, set(learner.left_out)
    past = history.resolve(history.unpack(learner.events, catalog), catalog.size)
    shown = visible(catalog, viewer, past.rows)

    def deed(item: int) -> Deed:
        card, time = catalog.card(past.rows.item(item)), past.time.item(item)
        when = time if math.isfinite(time) else None
        return Deed(card, history.KINDS[past.state[item]], when, card.key in left_out)

    based_on, dismissed = (
        [deed(item) for item in (shown & wanted).nonzero()[0][::-1].tolist()]
        for wanted in (past.strength > 0, past.state == history.DISMISSED)
    )
    return Preferences(learner.personalised, list(learner.topics), learner.goal, based_on, dismissed)


def change(
    viewer: Viewer,
    *,
    personalised: bool | None = None,
    topics: Collection[str] | None = None,
    goal: str | None = None,
) -> None:
    """Change what is given, or else nothing: a ValidationError names the argument at fault.

    `topics` are names from `topics_for`, or picked before. They replace the earlier picks.
    """
    offered = dict(topics_for(viewer)) if topics else {}
    with _editing(viewer) as profile:
        if personalised is not None:
            profile.personalised = personalised
        if topics is not None:
            profile.topics = _picks(topics, profile.topics | offered)
        if goal is not None and (goal := _clean_goal(goal)) != profile.goal:
            profile.goal, profile.goal_courses = goal, None
            send_on_commit("recommender.embed")


def leave_out(viewer: Viewer, course: str, left_out: bool = True) -> Card:
    """Stop (or resume) basing lists on a course of the learner's. Raises UnknownCourse."""
    card = visible_card(viewer, course)
    with _editing(viewer) as profile:
        profile.left_out = [key for key in profile.left_out if key != course] + [course] * left_out
    return card


def dismiss(viewer: Viewer, course: str, dismissed: bool = True, source: Source = Source.WIDGET) -> Card:
    """Say "not interested", or take it back. Raises UnknownCourse."""
    card = visible_card(viewer, course)
    event = EventRecord(_key(viewer), course, Kind.DISMISSED if dismissed else Kind.RESTORED, timezone.now())
    with guarded(writing=True):
        record_events([event], source)
    return card


def _picks(names: Collection[str], known: dict[str, list[str]]) -> dict[str, list[str]]:
    if len(set(names)) > limits.PICKED_TOPICS:
        message = _("Pick at most %(limit)d topics.") % {"limit": limits.PICKED_TOPICS}
        raise ValidationError({"topics": message})
    if any(name not in known for name in names):
        raise ValidationError({"topics": _("One of these topics is not on offer. Please pick again.")})
    return {name: known[name] for name in names}


def _clean_goal(goal: str) -> str:
    goal = " ".join(goal.replace("\0", " ").encode(errors="replace").decode().split())
    if len(goal) > limits.GOAL_LENGTH:
        message = _("Keep the goal within %(limit)d characters.") % {"limit": limits.GOAL_LENGTH}
        raise ValidationError({"goal": message})
    return goal


@contextmanager
def _editing(viewer: Viewer) -> Iterator[Profile]:
    with guarded(writing=True), atomic():
        profiles = Profile.objects.select_for_update().defer("history", "unseen")
        profile = profiles.get_or_create(learner=_key(viewer))[0]
        yield profile
        profile.save(update_fields=["personalised", "left_out", "topics", "goal", "goal_courses"])


def _key(viewer: Viewer) -> str:
    if viewer.key is None:
        raise PermissionDenied("A visitor has no preferences.")
    return viewer.key
