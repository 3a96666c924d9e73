"""Records that a learner opened a course's page."""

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
        if not Profile.objects.filter(learner=learner, personalised=False).exists():
            record_events([event], Source.WIDGET)
