"""All that the recommender knows of this site."""

from lms_site.models import Course, Enrolment
from recommender.host import Courses, Events, Host

host = Host(
    courses=Courses(
        Course, key="key", title="title", description="description", curriculum="lessons__title",
        tags="tags__name", level="level", language="language", duration="duration", price="price",
        url="get_absolute_url", group="group", prerequisites="prerequisites__key",
        published="published_on", active="is_published",
    ),
    events=[
        Events(Enrolment, kind="enrolled", time="enrolled_at"),
        Events(Enrolment, kind="status", kinds={"completed": "completed"}, time="completed_at"),
        Events(Enrolment, kind="status", kinds={"left": "dropped"}, time="left_at"),
    ],
    visible_to=lambda user: Course.objects.published(),
    open_to="enrolment_open",
    learner_key="username",
)  # fmt: skip
