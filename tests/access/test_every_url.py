import json
import re
import time
from base64 import b64encode

import jwt
import pytest
from django.apps import apps
from django.contrib.auth.models import Permission, User
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from rest_framework.authtoken.models import Token

from recommender import limits, models
from recommender.services import erasure
from recommender.services.recommend import recommend
from recommender.services.tracking import receipt_for
from recommender.sources.host import viewer_for
from recommender.web import widget
from tests.access.table import CALLERS, OPTIONS, RECEIPT, TABLE
from tests.support.catalog import add_courses, did

SECRET = "s" * 32
DOORS = ("/api/", "/xapi/", "/embed/", "/")
ADAS_GOAL = "Quietly retrain"
PRIVATE = (ADAS_GOAL, "which you completed")  # only ada has a goal, or has completed anything


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern.callback


def test_every_url_and_every_rest_method_is_in_the_table():
    found = dict(routes(get_resolver().url_patterns))
    own = {route for route in found if route.startswith(("recommender/", "admin/recommender/"))}
    assert own == {row.route for row in TABLE}
    operations = {
        (route, method.upper())
        for route in own
        for method, handler in vars(getattr(found[route], "cls", object)).items()
        if hasattr(handler, "operation")
    }
    assert operations and not operations - {(row.route, row.method) for row in TABLE}


@pytest.fixture
def site(db, settings):
    """As open as a host can make it. Returns what the table's placeholders stand for."""
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {
        "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.AllowAny"]
    }
    settings.RECOMMENDER = settings.RECOMMENDER | {
        "EMBED_SECRET": SECRET,
        "LEARNER_RATE": None,
        "ALLOWED_ORIGINS": ["http://testserver"],
    }
    users = {
        name: User.objects.create_user(
            name, password=name, is_staff=name in ("staff", "admin"), is_superuser=name == "admin"
        )
        for name in CALLERS[1:]
    }
    users["service"].user_permissions.add(Permission.objects.get(codename="act_as_service"))
    add_courses()
    did("ada", "completed", "python-0")
    models.Profile.objects.update(goal=ADAS_GOAL)
    first, second = models.Course.objects.filter(key__startswith="finance")[:2]
    rows = [
        first,
        models.Link.objects.create(kind="path", first=first, second=second),
        models.Rule.objects.create(action="bury", course=first),
        models.Tuning.objects.create(weights={"topic": 2}),
        models.Experiment.objects.create(name="Test", a={}, b={"topic": 2}),
        models.Snapshot.objects.create(revision=0),
    ]
    ada = viewer_for(users["ada"])
    return {row._meta.model_name: row.pk for row in rows} | {
        RECEIPT: receipt_for(ada, recommend(ada, 40)),
        OPTIONS: widget._signer().sign_object({}),
    }


def client_of(caller, door):
    """With the kind of credentials that this part of the plugin takes."""
    client, user = Client(), User.objects.filter(username=caller).first()
    if user is None:
        return client
    if door == "/api/":
        return Client(headers={"Authorization": f"Token {Token.objects.create(user=user).key}"})
    if door == "/xapi/":
        return Client(headers={"Authorization": f"Basic {b64encode(f'{caller}:{caller}'.encode()).decode()}"})
    if door == "/embed/":
        key = jwt.Key.load(SECRET, "HS256")
        token = jwt.encode({"sub": caller, "exp": int(time.time()) + limits.EMBED_TOKEN_SECONDS}, key)
        return Client(headers={"Authorization": f"Bearer {token}"})
    client.force_login(user)
    return client


def send(client, row, site):
    path = re.sub(r"(\w+)/<.*>", lambda match: f"{match[1]}/{site[match[1]]}", row.route)
    url = f"/{path}?{row.query.replace(OPTIONS, site[OPTIONS])}"
    body = json.dumps(row.body).replace(RECEIPT, site[RECEIPT])
    if "api/" in row.route:
        headers = {"X-Experience-API-Version": "1.0.3"}
        return client.generic(row.method, url, body if row.body else "", "application/json", headers=headers)
    return client.post(url, json.loads(body)) if row.method == "POST" else client.get(url)


def everything_stored():
    tables = [model._meta.db_table for model in apps.get_app_config("recommender").get_models()]
    tables.remove("recommender_fallbackcount")  # a timer writes it, and no request
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(f"SELECT t::text FROM {table} t" for table in tables))
        return sorted(cursor.fetchall())


def faults_of(response, caller, row, status, stored, adas):
    was_sent_to_log_in = "login" in response.get("Location", "")
    if response.status_code != status:
        yield f"got {response.status_code}, not {status}"
    if caller == "admin" and was_sent_to_log_in:
        yield "the request never reached its view"
    if status == 200 and "xapi/" not in row.route and "private" not in response.get("Cache-Control", ""):
        yield "a shared cache may keep the answer"
    if (status >= 400 or was_sent_to_log_in or row.method == "GET") and everything_stored() != stored:
        yield "it changed what is stored"
    if not (caller in ("ada", "admin") or (caller == "service" and "api/" in row.route)):
        if any(words in response.text for words in PRIVATE):
            yield "it saw ada's data"
        if row.method != "GET" and erasure.export("ada") != adas:
            yield "it changed ada's data"


def test_each_caller_gets_what_the_table_says_and_no_more(site):
    stored, adas, faults = everything_stored(), erasure.export("ada"), []
    clients = {(caller, door): client_of(caller, door) for caller in CALLERS for door in DOORS}
    for row in TABLE:
        door = next(door for door in DOORS if door in row.route)
        for caller, status in zip(CALLERS, row.statuses, strict=True):
            with transaction.atomic():
                found = faults_of(send(clients[caller, door], row, site), caller, row, status, stored, adas)
                faults += [f"{caller}, {row.method} {row.route}?{row.query}: {fault}" for fault in found]
                transaction.set_rollback(True)
    assert not faults, "\n".join(faults)
