"""The course that an activity stands for."""

import logging
from collections import Counter

from recommender.models import Course, State
from recommender.records import CourseRecord, Source
from recommender.services.courses import save_courses
from recommender.sources.cleaning import InvalidValue, course_record
from recommender.sources.xapi.reading import Activity

logger = logging.getLogger(__name__)


def course_keys(activities: list[Activity]) -> dict[str, str]:
    """A course's key for each activity id. Courses that are not known yet are created."""
    ids = {activity.course for activity in activities}
    keys = known_keys(ids)
    new = {
        each.course: record for each in activities if each.course not in keys and (record := described(each))
    }
    if new:
        State.advance()  # waits for an import under way, whose richer course must not be overwritten
        keys = known_keys(ids)
        save_courses([record for key, record in new.items() if key not in keys], Source.XAPI)
    return {activity_id: keys.get(activity_id, activity_id) for activity_id in ids}


def known_keys(ids: set[str]) -> dict[str, str]:
    """An id is a course's key, or else the address of just one course."""
    keys = {key: key for key in Course.objects.filter(key__in=ids).values_list("key", flat=True)}
    addressed = Course.objects.filter(url__in=ids - keys.keys()).values_list("url", "key")
    uses = Counter(url for url, _ in addressed)
    return keys | {url: key for url, key in addressed if uses[url] == 1}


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
