"""Times inside the view. The product and the references take turns, so they share the machine's noise."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from random import Random

import numpy as np
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.urls import resolve
from django.utils import timezone
from rest_framework.test import APIRequestFactory, force_authenticate

from benchmarks.filling import Figures
from lms_site import models as lms
from recommender.engine.rank import rank
from recommender.models import Course, Event, State
from recommender.records import EventRecord, Kind, Source
from recommender.services import profiles, serving, snapshots
from recommender.services.events import record_events
from recommender.services.recommend import request_for
from recommender.sources.host import viewer_for

LIST, SIMILAR = "/recommender/api/v1/recommendations/", "/recommender/api/v1/similar/"
ROUNDS, WARM_UP = 600, 300
TENANT, TENANTS = "tenant", 50


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def view_time(path: str, user: User, **query: str) -> float:
    request, view = APIRequestFactory().get(path, query), resolve(path).func
    force_authenticate(request, user)

    def answer() -> None:
        response = view(request)
        response = response.render() if hasattr(response, "render") else response
        assert response.status_code == 200 and response.content, response.content

    return milliseconds(answer)


class Learners:
    def __init__(self) -> None:
        self.random, self.users = Random(0), list(User.objects.exclude(auth_token=None).order_by("pk"))
        self.courses = list(Course.objects.values_list("key", flat=True))

    def act(self, user: User) -> User:
        """Their history has just changed: they looked again at one of their courses."""
        met = Event.objects.filter(learner=user.username).values_list("course", flat=True)
        view = EventRecord(user.username, self.random.choice(list(met)), Kind.VIEWED, timezone.now())
        record_events([view], Source.API)
        return user

    def next(self) -> User:
        return self.act(self.random.choice(self.users))

    def with_events(self, count: int) -> User:
        user = User.objects.get_or_create(username=f"with-{count}-events-{time.time()}")[0]
        times = (timezone.now() - timedelta(hours=hours) for hours in range(count))
        kinds = (Kind.VIEWED, Kind.VIEWED, Kind.ENROLLED, Kind.COMPLETED)
        courses = self.random.sample(self.courses, min(count // 2, len(self.courses) // 2))
        choose = self.random.choice
        record_events(
            [EventRecord(user.username, choose(courses), choose(kinds), when) for when in times], Source.API
        )
        profiles.rebuild_batch()
        return user


def medians(one_round: Callable[[], Figures], rounds: int = ROUNDS, warm_up: int = WARM_UP) -> Figures:
    times = defaultdict(list)
    for number in range(warm_up + rounds):
        for name, taken in one_round().items():
            if number >= warm_up:
                times[name].append(taken)
    return {name: float(np.median(taken)) for name, taken in times.items()} | {
        f"{name}_p99": float(np.percentile(taken, 99)) for name, taken in times.items()
    }


def time_lists() -> Figures:
    serving.reload()
    learners = Learners()

    def one_round() -> Figures:
        user = learners.next()
        return {
            "floor": view_time("/floor/", user),
            "plain": view_time("/plain/", user),
            "fresh": view_time(LIST, user),
            "repeated": view_time(LIST, user),
            "similar": view_time(SIMILAR, user, course=learners.random.choice(learners.courses)),
            "widget": view_time("/widget/", learners.next()),
        }

    def long_histories() -> Figures:
        return {f"events_{count}": view_time(LIST, learners.with_events(count)) for count in (20, 2_000)}

    return (
        medians(one_round) | medians(long_histories, 40, 3) | {"kept": exact_top_kept(learners.users[:100])}
    )


def exact_top_kept(users: list[User]) -> float:
    """The share of the ten best by score, with every course scored, that choosing candidates keeps."""
    kept = []
    for user in users:
        edition, learner = serving.current(user.username)
        weights = replace(edition.steering.weights, diversity=0, exploration=0)
        request, _ = request_for(edition, viewer_for(user), learner, weights=weights)
        quick, exact = (
            {item.course.key for item in rank(edition.knowledge, edition.steering, asked, 10).items}
            for asked in (request, replace(request, exhaustive=True))
        )
        kept.append(len(quick & exact) / len(exact))
    return float(np.mean(kept))


def time_hosted_lists() -> Figures:
    """The same catalog as the host's own, so that each list asks the host what may be seen."""
    arrays, model = serving.reload().arrays, serving.reload().model
    assert arrays is not None
    report = State.objects.values_list("snapshot__report", flat=True).get()

    def publish(hosted: bool) -> None:
        facts = arrays["facts"].copy()
        facts["hosted"] = hosted
        with transaction.atomic():
            snapshots.publish(arrays | {"facts": facts}, State.advance(), model=model, report=report)
        serving.reload()

    copy_to_host()
    publish(hosted=True)
    learners = Learners()
    for user in (tenants := learners.users[-300:]):
        user.last_name = TENANT
    del learners.users[-300:]

    def one_round() -> Figures:
        user, tenant = learners.next(), learners.act(learners.random.choice(tenants))
        return {
            "hosted_floor": view_time("/floor/", user),
            "hosted": view_time(LIST, user),
            "hosted_repeated": view_time(LIST, user),
            "narrow": view_time(LIST, tenant),
        }

    try:
        return medians(one_round, ROUNDS // 2) | {"narrow_kept": exact_top_kept(tenants[:50])}
    finally:
        publish(hosted=False)


def copy_to_host() -> None:
    if lms.Tag.objects.filter(name=TENANT).exists():
        return
    rows = Course.objects.values_list("key", "title")
    courses = lms.Course.objects.bulk_create((lms.Course(key=key, title=title) for key, title in rows), 5_000)
    tag, through = lms.Tag.objects.create(name=TENANT), lms.Course.tags.through
    through.objects.bulk_create(through(course=course, tag=tag) for course in courses[::TENANTS])
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
