"""The demo site's declaration, but a user with a last name sees only the courses with that tag."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from lms_site import recommender_host
from lms_site.models import Course


def visible_to(user: Any) -> QuerySet[Course]:
    tenant = getattr(user, "last_name", "")
    return Course.objects.published().filter(tags__name=tenant) if tenant else Course.objects.published()


host = replace(recommender_host.host, visible_to=visible_to)
