"""Carries what is stored over to a learner's or a course's new key."""

from recommender.models import Event, Profile
from recommender.models.database import atomic
from recommender.services.erasure import rows_of
from recommender.services.events import remove_events


def rename_learner(old: str, new: str) -> None:
    """Whatever the new key holds already is kept."""
    with atomic():
        taken = Event.objects.filter(learner=new).values("identity")
        Event.objects.filter(learner=old, identity__in=taken).delete()
        if Profile.objects.filter(learner=new).exists():
            Profile.objects.filter(learner=old).delete()
        for _, rows in rows_of(old):
            rows.update(learner=new)
        remove_events(new, [])


def rename_course(old: str, new: str) -> None:
    for learner in list(Event.objects.filter(course=old).values_list("learner", flat=True).distinct()):
        with atomic():
            Event.objects.filter(learner=learner, course=old).update(course=new)
            remove_events(learner, [])
