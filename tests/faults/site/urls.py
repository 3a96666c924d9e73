"""The demo's pages, and short ways to make the host do things."""

import json
import sys

from django.contrib.auth.models import User
from django.db import transaction
from django.http import JsonResponse
from django.urls import path

from lms_site import urls, views
from lms_site.models import Course, Enrolment
from recommender.services import fallbacks

fallbacks.FLUSH_SECONDS = 0.5


@transaction.atomic
def edit(request):
    changes = json.loads(request.body)
    for course in Course.objects.filter(key__startswith=changes.pop("keys")):
        vars(course).update(changes)
        course.save()
    return JsonResponse({})


@transaction.atomic
def enrol_around_the_widget(request, key):
    """One transaction that writes both before and after the widget renders."""
    enrolment = Enrolment.objects.create(user=request.user, course=Course.objects.get(key=key))
    page = views.course(request, enrolment.course_id)
    enrolment.status, enrolment.completed_at = "completed", enrolment.enrolled_at
    enrolment.save()
    transaction.set_rollback("rollback" in request.GET)
    return page


def delete_account(request):
    User.objects.get(pk=request.user.pk).delete()
    return JsonResponse({})


urlpatterns = [
    path("edit/", edit),
    path("take/<key>/", enrol_around_the_widget),
    path("delete-account/", delete_account),
    path("modules/", lambda request: JsonResponse(list(sys.modules), safe=False)),
    *urls.urlpatterns,
]
