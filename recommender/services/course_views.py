"""Records that a learner opened a course's page."""

from collections.abc import Iterable

from django.utils import timezone

from recommender.models import Profile
from recommender.records import EventRecord, Kind, Source
from recommender.services import rates
from recommender.services.events import record_events
from recommender.services.guard import guarded


def record_view(learner: str, course: str) -> None:
    """Once an hour for each course, and not with personalisation off. Raises TooFast and Unavailable."""
    rates.admit(("views", learner))
    now = timezone.now()
    event = EventRecord(learner, course, Kind.VIEWED, now, uid=f"view {now:%F %H} {course}")
    with guarded(writing=True):
        if not unwatched([learner]):
            record_events([event], Source.WIDGET)


def unwatched(learners: Iterable[str]) -> set[str]:
    """Those who turned personalisation off, and whose views are therefore not recorded."""
    profiles = Profile.objects.filter(learner__in=set(learners), personalised=False)
    return set(profiles.values_list("learner", flat=True))
