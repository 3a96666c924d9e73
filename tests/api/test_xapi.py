import json
import os
import random
from base64 import b64encode

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.urls import reverse

from recommender import limits
from recommender.models import Event
from tests.sources.xapi.samples import statement, voiding

pytestmark = pytest.mark.django_db
ODD_VALUES = [
    None,
    True,
    0,
    -1.5,
    10**30,
    "",
    " ",
    "\0",
    "\ud800",
    "x" * 5000,
    [],
    [[]],
    {},
    {"\0": "\0"},
    "Group",
]
ODD_VALUES += ["0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59Z", json.loads("[" * 300 + "]" * 300)]


@pytest.fixture
def service(django_user_model):
    user = django_user_model.objects.create_user("moodle", password="right")
    user.user_permissions.add(Permission.objects.get(codename="act_as_service"))
    return user


@pytest.fixture
def send(service):
    client = Client(enforce_csrf_checks=True)

    def send(body, method="POST", query="", login="moodle:right", version="1.0.3"):
        headers = {
            "Authorization": f"Basic {b64encode(login.encode()).decode()}",
            "X-Experience-API-Version": version,
        }
        data = body if isinstance(body, bytes) else json.dumps(body)
        url = reverse("recommender:xapi-statements") + query
        response = client.generic(method, url, data, "application/json", headers=headers)
        assert response["X-Experience-API-Version"] == "1.0.3"
        return response

    return send


def test_post_answers_with_the_ids(send):
    one, two = statement(), statement("launched")
    assert send(one).json() == [one["id"]]
    assert send([two, one], version="1.0").json() == [two["id"], one["id"]]
    assert send([]).json() == []
    assert send(statement("registered", id=one["id"])).status_code == 409
    assert Event.objects.count() == 2


def test_a_statement_with_no_id_can_be_voided_by_the_one_it_was_given(send):
    [given] = send(statement(id=None)).json()
    send(voiding({"id": given}))
    assert not Event.objects.exists()


def test_put_takes_its_id_from_the_address(send):
    body = statement()
    query = f"?statementId={body.pop('id')}"
    assert [send(body, "PUT", query).status_code for _ in range(2)] == [204, 204]
    assert send(body | {"result": {}}, "PUT", query).status_code == 409
    assert send(statement(), "PUT", query).status_code == 400
    assert send(body, "PUT").status_code == 400
    assert Event.objects.count() == 1


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"login": "moodle:wrong"}, 401),
        ({"login": "moo\0dle:right"}, 401),
        ({"login": ""}, 401),
        ({"login": "ana:hers"}, 403),
        ({"method": "GET"}, 405),
        ({"version": ""}, 400),
        ({"version": "2.0.0"}, 400),
        ({"body": b"\xff{"}, 400),
        ({"body": [statement(), 7]}, 400),
        ({"body": [{}] * (limits.BATCH_SIZE + 1)}, 413),
        ({"body": b" " * (limits.BODY_BYTES + 1)}, 413),
    ],
)
def test_refusals(send, django_user_model, options, status):
    django_user_model.objects.create_user("ana", password="hers", is_staff=True)
    response = send(**{"body": statement()} | options)
    assert (response.status_code, list(response.json())) == (status, ["code", "message", "details"])
    assert not Event.objects.exists()


def test_neither_a_session_nor_open_drf_defaults_let_anyone_in(admin_client, settings):
    settings.REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.AllowAny"]}
    response = admin_client.post(reverse("recommender:xapi-statements"), statement(), "application/json")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, 'Basic realm="xAPI"')


def test_a_site_that_requires_a_login_everywhere_still_takes_statements(send, client, settings):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "django.contrib.auth.middleware.LoginRequiredMiddleware"]
    assert send(statement()).status_code == 200
    assert client.get(reverse("recommender:xapi-about")).json() == {"version": ["1.0.3"]}


def test_the_password_is_not_hashed_again(send, settings):
    send([])
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.ScryptPasswordHasher"]  # cannot check it
    assert send([]).status_code == 200


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda user: user.set_password("new"), 401),
        (lambda user: setattr(user, "is_active", False), 401),
        (lambda user: user.user_permissions.clear(), 403),
    ],
)
def test_access_that_is_taken_away_ends_at_once(send, service, change, status):
    assert send([]).status_code == 200
    change(service)
    service.save()
    assert send([]).status_code == status


def test_a_database_fault_asks_for_a_retry(send):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE recommender_statement RENAME TO missing")
    assert send(statement()).status_code == 503


def test_damaged_statements_are_stored_or_clearly_refused(send):
    rng, statuses = random.Random(1), set()
    for number in range(int(os.environ.get("FUZZ_ROUNDS", 150))):
        body = statement(course=f"urn:{number}", definition={"description": {"en": "Text"}}, result={"a": 1})
        body = part = rng.choice([body, body, voiding(body)])
        while isinstance(part[name := rng.choice(sorted(part))], dict) and rng.random() < 0.8:
            part = part[name]
        part[name] = rng.choice(ODD_VALUES)
        statuses.add(send(body).status_code)
    assert statuses == {200, 400}
