"""Paths and prerequisites must never lead back to where they began."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.models.courses import Course

Node = tuple[str, str]


def refuse_cycle(earlier: Sequence[Course], later: Course, links: QuerySet[Any]) -> None:
    """Raise ValidationError, naming the cycle, if `later` already comes before one of `earlier`."""
    routes = {_node(course): [course] for course in earlier}  # each runs from its node to one of `earlier`
    frontier = list(earlier)
    while frontier and _node(later) not in routes:
        steps, frontier = list(_steps_to(frontier, links, later)), []
        for first, second in steps:
            if _node(first) not in routes:
                routes[_node(first)] = [first, *routes[_node(second)]]
                frontier.append(first)
    if route := routes.get(_node(later)):
        cycle = " → ".join(course.title for course in [*route, later])
        raise ValidationError(_("This would make a cycle: %(cycle)s."), "cycle", {"cycle": cycle})


def _node(course: Course) -> Node:
    """Ranking takes the runs of a course as one."""
    return ("group", course.group) if course.group else ("key", course.key)


def _steps_to(courses: list[Course], links: QuerySet[Any], later: Course) -> Iterator[tuple[Course, Course]]:
    """What comes directly before these courses, by a link or by their own declaration."""
    runs = [*courses, *Course.objects.filter(group__in={course.group for course in courses} - {""})]
    for link in links.filter(second__in=runs).select_related("first", "second"):
        yield link.first, link.second
    declared = Course.objects.in_bulk({key for run in runs for key in run.prerequisites}, field_name="key")
    declared[later.key] = later  # it may not be stored yet
    yield from ((declared[key], run) for run in runs for key in run.prerequisites if key in declared)
