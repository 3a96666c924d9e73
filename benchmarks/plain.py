"""The plain recipe: the decayed mean of a learner's vectors, and pgvector's nearest ten."""

import numpy as np
from django.utils import timezone
from pgvector.django import CosineDistance
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.models import PlainCourse
from recommender.models import Event

STRENGTH = {"viewed": 0.3, "enrolled": 0.7, "completed": 1.0}


@api_view()
def plain(request: Request) -> Response:
    now, weights = timezone.now(), dict[str, float]()
    events = Event.objects.filter(learner=request.user.get_username()).values_list("course", "kind", "time")
    for key, kind, time in events:
        weight = STRENGTH[kind] * 0.5 ** ((now - (time or now)).days / 180)
        weights[key] = max(weights.get(key, 0), weight)
    taken = list(PlainCourse.objects.filter(key__in=weights).values_list("key", "vector"))
    courses = PlainCourse.objects.exclude(key__in=weights)
    if taken:  # a course with no text has no vector
        mean = np.average([vector for _, vector in taken], 0, [weights[key] for key, _ in taken])
        courses = courses.order_by(CosineDistance("vector", mean))
    return Response(list(courses.values("key", "title", "url")[:10]))
