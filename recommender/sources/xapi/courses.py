"""The course that an activity stands for."""

import logging
import re
from collections import Counter

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from recommender.conf import config
from recommender.models import Course, State
from recommender.records import CourseRecord, Source
from recommender.services.courses import save_courses
from recommender.sources.cleaning import InvalidValue, course_record
from recommender.sources.xapi.reading import Activity

logger = logging.getLogger(__name__)

ADDRESS = re.compile(r"https?://(?P<host>[^/?#]*)(?P<path>.*)", re.IGNORECASE)


def course_keys(activities: list[Activity]) -> dict[str, str]:
    """A course's key for each activity id. Courses that are not known yet are created."""
    ids = {activity.course for activity in activities}
    keys = known_keys(ids)
    # A copy of one of the host's own courses would escape its visibility rules.
    unknown = (each for each in activities if each.course not in keys and own_path(each.course) is None)
    new = {each.course: record for each in unknown if (record := described(each))}
    if new:
        State.advance()  # waits for an import under way, whose richer course must not be overwritten
        keys = known_keys(ids)
        save_courses([record for key, record in new.items() if key not in keys], Source.XAPI)
    return {activity_id: keys.get(activity_id, activity_id) for activity_id in ids}


def known_keys(ids: set[str]) -> dict[str, str]:
    """An id is a course's key, or else the address of just one course."""
    keys = {key: key for key in Course.objects.filter(key__in=ids).values_list("key", flat=True)}
    spellings = [(name, url) for name in ids - keys.keys() for url in (own_path(name), name) if url]
    addressed = Course.objects.filter(url__in=[url for _, url in spellings]).values_list("url", "key")
    uses, key_at = Counter(url for url, _ in addressed), dict(addressed)
    return keys | {name: key_at[url] for name, url in spellings if uses[url] == 1}


def own_path(activity_id: str) -> str | None:
    """The address as `get_absolute_url()` gives it, if it is on the site of a declared host."""
    address = ADDRESS.fullmatch(activity_id)
    if not (address and config().HOST):
        return None
    domain, _ = split_domain_port(address["host"])
    allowed = settings.ALLOWED_HOSTS or [".localhost", "127.0.0.1", "[::1]"]
    return address["path"] if validate_host(domain, allowed) else None


def described(activity: Activity) -> CourseRecord | None:
    """None if the definition gives no usable name: a list should never show a bare address."""
    names, descriptions = (language_map(activity.definition.get(part)) for part in ("name", "description"))
    values = {"key": activity.course, "titles": names, "description": descriptions, "url": activity.course}
    try:
        record = course_record(values, notes=[])
    except InvalidValue as error:
        logger.warning("No course was made for the activity %r: %s.", activity.course, error)
        return None
    return None if record.title == record.key else record


def language_map(value: object) -> dict[str, str]:
    texts = value if isinstance(value, dict) else {}
    return {code: text for code, text in texts.items() if isinstance(text, str)}
