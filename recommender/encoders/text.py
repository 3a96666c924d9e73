"""What an encoder reads of a course."""

from recommender.records import CourseRecord


def course_text(course: CourseRecord) -> str:
    """Empty if nothing tells the course's topic."""
    if course.title == course.key and not (course.tags or course.description or course.curriculum):
        return ""
    parts = [course.title, ", ".join(course.tags), course.level, course.language]
    return ". ".join(filter(None, [*parts, course.description[:1000], course.curriculum[:1000]]))
