"""What ranking hands to the surfaces. Reasons are data; `recommender.wording` makes sentences of them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from recommender.engine.weights import FAMILIES
from recommender.records import Kind

# "editorial" is what rules and prerequisites add; "repeat" is what near copies and viewed courses lose.
SHARES = (*FAMILIES, "editorial", "repeat")
MIN_LEARNERS = 5  # a reason speaks of other learners only when this many stand behind it


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """A course as a list shows it."""

    key: str
    title: str
    titles: dict[str, str]
    summary: str  # the start of the description
    tags: list[str]
    level: str
    language: str
    duration: float | None
    price: str | None
    url: str
    image: str
    prerequisites: list[str]
    keywords: list[str]
    group: str = ""


class Why(StrEnum):
    TOPIC = "topic"  # like `source` (absent when it may not be named); they share `topics`, if any
    TOGETHER = "together"  # learners who took `source` also took this
    NEXT = "next"  # learners who took `source` took this next
    RELATED = "related"  # goes with `source` (or the history), on too few learners to speak of them
    SEQUEL = "sequel"  # the next part of `source`'s series
    STEP_UP = "step_up"  # `source`'s subject, a level up
    FOLLOWS = "follows"  # listed right after `source` in the catalog
    PATH = "path"  # follows `source` on an editor's learning path
    UNLOCKS = "unlocks"  # a prerequisite of `source`
    GOAL = "goal"  # matches the goal in `topics[0]`
    PICKED = "picked"  # belongs to the picked topic `topics[0]`
    VIEWED = "viewed"  # the learner looked at this course `when`
    POPULAR = "popular"
    TRENDING = "trending"
    FRESH = "fresh"
    FIT = "fit"  # suits the learner's level or language
    EDITORIAL = "editorial"
    EXPLORE = "explore"
    CATALOG = "catalog"  # nothing speaks for it yet, but it is on offer


class Reason(NamedTuple):
    kind: Why
    source: Card | None = None
    action: Kind | None = None  # what the learner did with `source`; none on a course's own page
    when: float | None = None  # and when, in seconds since 1970
    topics: tuple[str, ...] = ()


class Recommendation(NamedTuple):
    course: Card
    score: float
    shares: dict[str, float]  # by the names in SHARES; they add up to the score
    reason: Reason
    editorial: bool = False  # pinned or boosted, and to be labelled as an editor's pick


class Removal(StrEnum):
    """Why a course is not offered."""

    RETIRED = "retired"
    HIDDEN = "hidden"
    CLOSED = "closed"
    COMPLETED = "completed"
    ENROLLED = "enrolled"
    DISMISSED = "dismissed"
    DROPPED = "dropped"
    OTHER_RUN = "other_run"  # another run or translation was taken or dismissed, or ranks higher
    BLOCKED = "blocked"
    FILTERED = "filtered"
    PREREQUISITE = "prerequisite"


class Verdict(NamedTuple):
    """One course for one learner."""

    course: Card
    shares: dict[str, float]
    removal: Removal | None
    missing: Card | None  # the prerequisite that it gives way to
    rules: tuple[int, ...]  # the ids of the rules that match it
    position: int | None  # from 1, if it is among the first hundred
    reason: Reason | None
