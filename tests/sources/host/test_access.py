from dataclasses import replace

import pytest
from django.contrib.auth.models import AnonymousUser, Group, User
from django.db import DatabaseError
from django.db.models import Count, Exists, OuterRef, Q
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lms_site.models import Course, Enrolment
from lms_site.recommender_host import host
from recommender.models import Course as Copy
from recommender.sources.host import course_key, learner_key, viewer_for, viewer_for_key, viewers_for_keys
from recommender.sources.host.access import access
from recommender.sources.host.site import Site

pytestmark = pytest.mark.django_db
KEYS = ["plain", 'quo"te', "back\\slash", "a,b", "{x}", "NULL", "100%s", "课程", "it's"]
ROWS = Course.objects


@pytest.fixture
def users():
    courses = ROWS.bulk_create(Course(key=key, title=key, enrolment_open=key != "NULL") for key in KEYS)
    users = User.objects.bulk_create(User(username=name) for name in ("ann", "bo"))
    Enrolment.objects.bulk_create(Enrolment(user=users[n % 2], course=c) for n, c in enumerate(courses[:5]))
    return users


@pytest.mark.parametrize(
    "visible_to",
    [
        lambda user: ROWS,
        lambda user: ROWS.none(),
        lambda user: ROWS.filter(enrolments__user=user).distinct().select_related(),
        lambda user: ROWS.filter(enrolments__user=user).distinct().prefetch_related("tags"),
        lambda user: ROWS.exclude(enrolments__user=user),
        lambda user: ROWS.filter(Q(title__contains="%") | Q(pk__in=user.enrolments.values("course"))),
        lambda user: ROWS.filter(Exists(Enrolment.objects.filter(user=user, course=OuterRef("pk")))),
        lambda user: ROWS.annotate(taken=Count("enrolments")).filter(taken=len(user.username) - 2),
        lambda user: ROWS.filter(key="plain").order_by().union(ROWS.filter(enrolments__user=user).order_by()),
        lambda user: ROWS.order_by("-key")[: len(user.username)],
    ],
)
def test_the_answer_is_the_orms_for_each_person_in_turn(users, visible_to):
    site = Site(replace(host, visible_to=visible_to))
    for user in users * 2:
        expected = {course.key: course.enrolment_open for course in visible_to(user).all()}
        assert access(site, user, None) == access(site, user, KEYS) == expected


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(KEYS) | st.text(st.characters() | st.sampled_from('\0"\\,{}%\ud800'))))
def test_any_text_can_be_asked_about(users, keys):
    assert set(viewer_for(None).access(keys)) == set(keys) & set(KEYS)


def test_a_query_that_fails_leaves_the_hosts_transaction_usable(users):
    site = Site(replace(host, visible_to=lambda user: ROWS.extra(where=["no_such_column"])))
    with pytest.raises(DatabaseError):
        access(site, users[0], None)
    assert ROWS.count() == len(KEYS)


def test_learners_with_the_same_view_share_its_queries(users, django_assert_num_queries):
    users[0].groups.add(Group.objects.create(name="Staff"))
    with django_assert_num_queries(2 + 2 + 2):  # users and groups, in a savepoint; then two for access
        seen = [
            (viewer.access(["plain"]), viewer.groups()) for viewer in viewers_for_keys(["ann", "bo", "x"] * 9)
        ]
    assert seen[:2] == [({"plain": True}, {"Staff"}), ({"plain": True}, set())]


def test_with_no_declaration_a_user_is_their_username(users, settings):
    settings.RECOMMENDER = settings.RECOMMENDER | {"HOST": None}
    users[0].groups.add(Group.objects.create(name="Staff"))
    assert (learner_key(users[0]), learner_key(AnonymousUser())) == ("ann", None)
    assert (viewer_for(users[0]).access(KEYS), viewer_for_key("ann").groups()) == ({}, {"Staff"})
    assert (course_key(Copy(pk=1, key="k")), course_key("007")) == ("k", "007")
