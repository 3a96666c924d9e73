"""Why a course stands where it does for a learner, or why it is not shown."""

from typing import Any

from django.utils.translation import gettext as _

from recommender.admin.charts import signed_bars
from recommender.admin.courses import search
from recommender.admin.tables import number
from recommender.models import Course, Rule
from recommender.services.guard import Unavailable
from recommender.services.recommend import UnknownCourse, verdict
from recommender.sources.host import viewer_for_key
from recommender.wording import REMOVALS, SHARES, sentence_html, title_of

CHOICES = 20


def explain(learner: str, text: str) -> dict[str, Any]:
    """`text` is a course's key, or words of its title."""
    courses = Course.objects.only("key", "title", "active")
    matches = list(courses.filter(key=text)) or list(
        search(courses, text).order_by("-active", "pk")[:CHOICES]
    )
    if len(matches) != 1:
        return {"matches": matches, "problem": "" if matches else _("No course has that key or title.")}
    try:
        found = verdict(viewer_for_key(learner), matches[0].key)
    except UnknownCourse, Unavailable:
        return {"problem": _("The catalog is still loading. Try again in a moment.")}
    bars = signed_bars(list(found.shares.values()))
    return {
        "title": title_of(found.course),
        "position": found.position,
        "reason": found.reason and sentence_html(found.reason),
        "removal": found.removal and REMOVALS[found.removal],
        "missing": found.missing and title_of(found.missing),
        "rules": Rule.objects.filter(pk__in=found.rules).select_related("course"),
        "shares": [
            (SHARES[name], number(share, 2), bar)
            for (name, share), bar in zip(found.shares.items(), bars, strict=True)
        ],
        "score": number(sum(found.shares.values()), 2),
    }
