from dataclasses import replace

from django.db.models import Q

from recommender.host import Courses, Events, Host
from tests.hosts.academy.models import Registration, Run

STATUSES = {"active": "enrolled", "passed": "completed", "withdrawn": "dropped"}


def visible_to(user):
    allowed = Q(owner=None)
    if user.is_authenticated:
        allowed |= Q(owner__student__account=user) | Q(invited=user)
    return Run.objects.filter(allowed)


def registrations(rows, **how):
    return Events(rows, learner="student__account", course="run", time="changed", **how)


by_paths = Host(
    courses=Courses(
        Run,
        title="names",
        description="about",
        curriculum="module__lessons__title",
        tags="subjects__name",
        level="grade",
        language="extras__language",
        image="cover",
        group="programme",
        prerequisites="needs",
        active="released",
    ),
    events=[
        registrations(Registration.objects.filter(mandatory=False), kind="status", kinds=STATUSES),
        registrations(
            Registration.objects.filter(mandatory=True),
            kind="status",
            kinds=STATUSES | {"active": "assigned"},
        ),
    ],
    visible_to=visible_to,
    open_to=lambda user: Run.objects.filter(seats__gt=0),
)

by_functions = replace(
    by_paths,
    courses=Courses(
        Run,
        title=lambda run: run.names["en"].upper(),
        description="teacher__name",
        curriculum=lambda run: [each.title for part in run.module_set.all() for each in part.lessons.all()],
        follow=["module__lessons"],
    ),
    events=[registrations(Registration, kind=lambda row: STATUSES[row.status])],
    learner_key="pk",
)
