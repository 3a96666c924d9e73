import json
from dataclasses import replace

import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client
from rest_framework.authtoken.models import Token

from lms_site.models import Course
from recommender.records import Source
from recommender.services.courses import save_courses
from tests.support.catalog import add_courses, sample_courses

ROOT = "/recommender/api/v1/"


class Caller:
    """An app with a token. Keyword arguments go in the query string."""

    def __init__(self, name=None, *permissions):
        self.client = Client(enforce_csrf_checks=True)
        self.headers = {}
        if name:
            self.user = User.objects.create_user(name)
            self.user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
            self.headers["Authorization"] = f"Token {Token.objects.create(user=self.user).key}"

    def send(self, method, path, body=b"", content_type="application/json", headers=None, **query):
        data = body if isinstance(body, bytes) else json.dumps(body)
        headers = self.headers | (headers or {})
        return self.client.generic(
            method, ROOT + path, data, content_type, headers=headers, query_params=query
        )

    def ask(self, method, path, body=b"", **options):
        response = self.send(method, path, body, **options)
        assert response.status_code == 200, response.content
        return response.json()

    def get(self, path="recommendations/", **options):
        return self.ask("GET", path, **options)

    def listed(self, path="recommendations/", **options):
        return keys_of(self.get(path, **options))

    def report(self, *events):
        return self.ask("POST", "events/", {"events": events})


def keys_of(page):
    return [item["course"]["key"] for item in page["results"]]


def refusal(response):
    """The status and the code, once the shape is checked."""
    body = response.json()
    assert list(body) == ["code", "message", "details"] and body["message"]
    assert "private" in response["Cache-Control"]
    return response.status_code, body["code"]


@pytest.fixture
def catalog(db):
    add_courses()


@pytest.fixture
def hosted(catalog):
    """One of the site's own courses, on Python. Unpublishing it hides it at once."""
    record = replace(sample_courses()[0], key="hosted", title="Python behind the gate")
    save_courses([record], Source.HOST)
    Course.objects.create(key=record.key, title=record.title)
    return Course.objects.filter(key=record.key)


@pytest.fixture
def ada(catalog):
    return Caller("ada")


@pytest.fixture
def moodle(catalog):
    return Caller("moodle", "act_as_service")


@pytest.fixture(autouse=True)
def _no_rate_limit(settings):
    settings.RECOMMENDER = settings.RECOMMENDER | {"LEARNER_RATE": None, "SERVICE_RATE": None}
