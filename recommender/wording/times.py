"""How long ago something was, by the calendar of the active time zone."""

from datetime import date, datetime
from functools import lru_cache

from django.utils import timezone
from django.utils.translation import get_language, npgettext, pgettext


def ago(when: float) -> str:
    """`when` is in seconds since 1970."""
    zone = timezone.get_current_timezone()
    then, today = datetime.fromtimestamp(when, zone).date(), timezone.now().astimezone(zone).date()
    return _between(then, today, get_language())


@lru_cache(maxsize=4096)
def _between(then: date, today: date, language: str | None) -> str:
    days, years = (today - then).days, today.year - then.year
    months = 12 * years + today.month - then.month
    # The context keeps Django's own "today" out of a sentence that has no translation.
    if days < 1:
        return pgettext("when a learner did it", "today")
    if days == 1:
        return pgettext("when a learner did it", "yesterday")
    if days < 14:
        return npgettext("when a learner did it", "%(n)d day ago", "%(n)d days ago", days) % {"n": days}
    if days < 28 or not months:
        weeks = days // 7
        return npgettext("when a learner did it", "%(n)d week ago", "%(n)d weeks ago", weeks) % {"n": weeks}
    if months == 1:
        return pgettext("when a learner did it", "last month")
    if months < 12:
        text = npgettext("when a learner did it", "%(n)d month ago", "%(n)d months ago", months)
        return text % {"n": months}
    if years == 1:
        return pgettext("when a learner did it", "last year")
    return npgettext("when a learner did it", "%(n)d year ago", "%(n)d years ago", years) % {"n": years}
