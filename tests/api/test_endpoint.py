import pytest
from django.db import OperationalError, connection

from recommender import limits
from recommender.models import Event
from tests.api.conftest import ROOT, Caller, refusal

VIEW = {"events": [{"kind": "viewed", "course": "python-0"}]}
AUTHENTICATION = "rest_framework.authentication.{}Authentication"


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (("GET", "nothing/"), (404, "not_found")),
        (("POST", "events"), (404, "not_found")),
        *(((method, "events/"), (405, "method_not_allowed")) for method in ("GET", "OPTIONS", "VIEWER")),
        (("POST", "events/", b"a=b", "application/x-www-form-urlencoded"), (415, "unsupported_media_type")),
        *((("POST", "events/", body), (400, "malformed_json")) for body in (b"{", b"NaN", b"[" * 9999)),
        (("POST", "events/", b" " * (limits.SMALL_BODY_BYTES + 1)), (413, "too_large")),
        (("POST", "courses/", b" " * (limits.BODY_BYTES + 1)), (413, "too_large")),
        (("GET", "recommendations/?" + "a&" * 2000), (400, "invalid")),
    ],
    ids=lambda value: str(value)[:40],
)
def test_errors_have_one_shape(moodle, sent, expected):
    assert refusal(moodle.send(*sent)) == expected


def test_no_shared_cache_may_keep_a_list(ada):
    assert ada.send("GET", "recommendations/")["Cache-Control"] == "private, no-store"


@pytest.mark.parametrize(("scheme", "status"), [("Token", 401), ("Session", 403)])
def test_it_is_closed_when_the_host_allows_anyone(db, settings, scheme, status):
    settings.REST_FRAMEWORK = {
        "DEFAULT_AUTHENTICATION_CLASSES": [AUTHENTICATION.format(scheme)],
        "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.AllowAny"],
        "UNAUTHENTICATED_USER": None,
    }
    for headers in ({}, {"Authorization": "Token wrong"}):
        response = Caller().send("GET", "recommendations/", headers=headers)
        assert refusal(response) == (status, "not_authenticated")
        assert response.get("WWW-Authenticate") == ("Token" if status == 401 else None)


def test_a_session_needs_its_csrf_token(ada):
    browser = Caller()
    browser.client.force_login(ada.user)
    assert refusal(browser.send("POST", "events/", VIEW)) == (403, "forbidden")
    browser.client.cookies["csrftoken"] = browser.headers["X-CSRFToken"] = "a" * 32
    assert browser.ask("POST", "events/", VIEW)["stored"] == 1


def test_the_demo_gives_a_token_for_a_password(ada, client):
    ada.user.set_password("right")
    ada.user.save()
    assert client.post("/api/token/", {"username": "ada", "password": "wrong"}).status_code == 400
    token = client.post("/api/token/", {"username": "ada", "password": "right"}).json()["token"]
    assert (
        client.get(f"{ROOT}recommendations/", headers={"Authorization": f"Token {token}"}).status_code == 200
    )


def test_each_account_has_its_own_rate_and_a_service_a_higher_one(ada, moodle, settings):
    settings.RECOMMENDER = settings.RECOMMENDER | {"LEARNER_RATE": "2/hour", "SERVICE_RATE": "3/hour"}
    *admitted, response = (ada.send("GET", "recommendations/", learner="ada") for _ in range(3))
    assert [each.status_code for each in admitted] == [200, 200]
    assert refusal(response) == (429, "too_many_requests") and 1700 < int(response["Retry-After"]) <= 1800
    statuses = [moodle.send("GET", "recommendations/", learner="ada").status_code for _ in range(4)]
    assert statuses == [200, 200, 200, 429]


@pytest.mark.parametrize(
    "sent", [("GET", "recommendations/"), ("POST", "events/", VIEW), ("GET", "topics/"), ("GET", "health/")]
)
def test_a_failing_database_gives_503_and_spares_the_open_transaction(ada, sent):
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; ALTER TABLE recommender_state RENAME TO gone")
    response = ada.send(*sent)
    assert refusal(response) == (503, "unavailable") and response["Retry-After"]
    assert not Event.objects.exists()


def test_a_database_that_fails_during_authentication_gives_503(ada):
    def fail(*arguments):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert refusal(ada.send("GET", "recommendations/")) == (503, "unavailable")


def test_a_fault_has_the_same_shape_and_is_reported_to_the_host(ada, settings, caplog):
    settings.REST_FRAMEWORK = {
        "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.BaseAuthentication"]
    }
    ada.client.raise_request_exception = False
    response = ada.send("GET", "recommendations/")
    assert refusal(response) == (500, "server_error")
    assert response.exc_info[0] is caplog.records[-1].exc_info[0] is NotImplementedError
