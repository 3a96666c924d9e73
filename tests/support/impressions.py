"""A short way to put cards on a learner's screen, on any day."""

from datetime import timedelta

from django.utils import timezone

from recommender.engine.arrays import key_hash
from recommender.models import Impression


def ago(days):
    return timezone.now() - timedelta(days)


def saw(learner, *courses, days_ago=0, **fields):
    time = ago(days_ago)
    Impression.objects.bulk_create(
        Impression(
            day=time.date(),
            time=time,
            identity=key_hash(f"{learner} {course}"),
            listing=key_hash(learner),
            learner=learner,
            course=course,
            position=position,
            **{"surface": "for_you", "reason": "topic", "uncounted": 3 if fields.get("clicked") else 1}
            | fields,
        )
        for position, course in enumerate(courses, 1)
    )
