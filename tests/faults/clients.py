"""People and services who call a web process over HTTP."""

import json
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.test import Client
from rest_framework.authtoken.models import Token

API = "/recommender/api/v1/"
CSRF = "c" * 32
PATIENCE = 60  # seconds; the faults themselves last for as long as a test wants


class Answer(NamedTuple):
    status: int
    text: str

    @property
    def json(self):
        assert self.status == 200, self.text
        return json.loads(self.text)


class Caller:
    def __init__(self, web, headers):
        self.port, self.headers = web.port, {"Content-Type": "application/json", **headers}

    def call(self, method, path, body=None, headers=None):
        body = json.dumps(body) if isinstance(body, dict) else body
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as line:
            line.request(method, path if path[0] == "/" else API + path, body, self.headers | (headers or {}))
            response = line.getresponse()
            return Answer(response.status, response.read().decode())

    def get(self, path, **query):
        return self.call("GET", f"{path}?{urlencode(query)}")

    def post(self, path, **body):
        return self.call("POST", path, body)

    def lists(self, learners):
        """Each with its courses, scores, reasons and fallbacks."""
        pages = {learner: self.get("recommendations/", learner=learner).json for learner in learners}
        assert all(page["results"] for page in pages.values())
        return {learner: (page["results"], page["fallbacks"]) for learner, page in pages.items()}


def person(web, name):
    client = Client()
    client.force_login(User.objects.get_or_create(username=name)[0])
    cookies = f"sessionid={client.session.session_key}; csrftoken={CSRF}"
    return Caller(web, {"Cookie": cookies, "X-CSRFToken": CSRF})


def admin(web):
    User.objects.get_or_create(username="admin", is_superuser=True, is_staff=True)
    return person(web, "admin")


def service_token():
    user, _ = User.objects.get_or_create(username="service", is_superuser=True)
    return Token.objects.get_or_create(user=user)[0].key


def service(web):
    return Caller(web, {"Authorization": f"Token {service_token()}", "Host": "localhost"})
