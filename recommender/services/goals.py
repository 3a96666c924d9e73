"""Turns a goal, in a learner's own words, into the courses nearest to it."""

import hashlib
import logging
import time

from django.db.models import QuerySet
from django.db.models.functions import MD5

from recommender.encoders.encoder import Encoder
from recommender.engine.goals import standing_out, subject_of
from recommender.models import Profile, Status
from recommender.models.database import atomic
from recommender.models.vectors import cosines, has_vectors

logger = logging.getLogger(__name__)

GOALS_PER_SLICE = 200
PROVISIONAL = "provisional-goal:"  # and a digest of its text: a note names no learner


def can_match(model: str) -> bool:
    return _waiting().exists() and has_vectors(model)


def match(model: str, encoder: Encoder, deadline: float, *, provisional: bool) -> None:
    """A match is provisional while some courses have no vector yet."""
    if not can_match(model):
        return
    for learner, goal in _waiting().values_list("learner", "goal")[:GOALS_PER_SLICE]:
        try:
            vector = encoder.encode_query(subject_of(goal))
        except Exception as error:  # it must not block the goals behind it
            logger.warning("A goal could not be embedded: %s", type(error).__name__)
            keys = []
        else:
            keys = standing_out(cosines(model, vector))
        if provisional:
            Status.put(PROVISIONAL + hashlib.md5(goal.encode(), usedforsecurity=False).hexdigest())
        _waiting().filter(learner=learner, goal=goal).update(goal_courses=keys)
        if time.monotonic() >= deadline:
            break


def reopen_provisional() -> None:
    """Have them matched again, now that every course has its vector."""
    if notes := list(Status.objects.filter(key__startswith=PROVISIONAL).values_list("key", flat=True)):
        digests = [note.removeprefix(PROVISIONAL) for note in notes]
        with atomic():
            profiles = Profile.objects.exclude(goal="").alias(digest=MD5("goal"))
            profiles.filter(digest__in=digests).update(goal_courses=None)
            Status.objects.filter(key__in=notes).delete()


def _waiting() -> QuerySet[Profile]:
    return Profile.objects.filter(goal_courses__isnull=True).exclude(goal="")
