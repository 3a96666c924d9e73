from dataclasses import replace
from datetime import date

from recommender.host import Courses, Events, Host
from tests.hosts.club.models import Certificate, Workshop

host = Host(
    courses=Courses(Workshop, key="code", tags="topics__name"),
    events=[
        Events(Workshop.members.through, learner="member", course="workshop"),
        Events(Certificate, learner="member", course="workshop_code", kind="completed", time="awarded"),
    ],
    visible_to=lambda user: Workshop.objects.exclude(opens__gt=date.today()),
)

by_numbers = replace(host, courses=Courses(Workshop), events=host.events[:1], learner_key="pk")
