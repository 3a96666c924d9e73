import pytest
from django.test import Client

from recommender.models import Event, Impression, Profile
from tests.support.catalog import did, sample_courses
from tests.web.host import attributes, courses_in, holding

DISMISS, TRACK = "/recommender/widget/dismiss/", "/recommender/widget/track/"
PREFERENCES = "/recommender/preferences/"


def test_a_lazy_list_takes_only_the_options_that_its_page_signed(client, ada):
    tag = holding("{% recommended_for_you k=3 lazy=True %}")
    address = attributes("src", client.get(tag))[-1]
    assert address == attributes("src", Client().get(tag))[-1]
    response = client.get(address)
    assert len(courses_in(response)) == 3 and {"private", "no-store"} <= set(
        response["Cache-Control"].split(", ")
    )
    assert client.get(address.replace("options=", "options=A")).status_code == 400


@pytest.mark.parametrize("address", [DISMISS, PREFERENCES])
def test_a_change_needs_the_csrf_token_even_without_the_middleware(ada, settings, address):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "csrf" not in name]
    client = Client(enforce_csrf_checks=True)
    client.force_login(ada)
    assert client.post(address, {"course": "guitar-1", "goal": "x"}).status_code == 403


def test_a_visitor_changes_nothing(ada):
    assert Client().post(DISMISS, {"course": "guitar-1"}).status_code == 403
    assert Client().post(PREFERENCES, {"goal": "x"}).url.startswith("/accounts/login/")
    assert Event.objects.count() == 1


@pytest.mark.parametrize(
    "back", ["//else.example", "https://else.example", "/\\else.example", "admin:index", "/\n"]
)
def test_the_way_back_stays_on_the_site(client, ada, back):
    assert client.post(DISMISS, {"course": "guitar-1", "undo": "", "next": back}).url == "/"


@pytest.mark.parametrize(
    ("address", "data", "status"),
    [
        (DISMISS, {}, 404),
        (DISMISS, {"course": "\0"}, 404),
        (TRACK, {"receipt": "made up", "shown": "guitar-1"}, 400),
        (PREFERENCES, {}, 400),
        (PREFERENCES, {"leave_out": "missing"}, 404),
    ],
)
def test_bad_input_is_refused(client, ada, address, data, status):
    assert client.post(address, data).status_code == status


def test_a_refused_form_keeps_what_was_typed(client, ada):
    response = client.post(PREFERENCES, {"goal": "my words", "topics": ["Guitar", "Unheard of"]})
    assert "not on offer" in response.text and "my words" in attributes("value", response)
    assert 'value="Guitar" checked' in response.text and Profile.objects.get().goal == ""


def test_a_receipt_works_only_for_its_viewer(client, ada):
    response = client.get(holding())
    report = {"receipt": attributes("data-receipt", response), "shown": courses_in(response)[:2]}
    assert Client().post(TRACK, report).status_code == 400
    assert client.post(TRACK, report).status_code == 204
    assert Impression.objects.count() == 2


def test_a_long_history_is_paged(client, ada):
    did("ada", "viewed", *(course.key for course in sample_courses()))
    pages = [client.get(PREFERENCES, {"based_on": number}).text for number in (1, 2)]
    assert [page.count('name="leave_out"') for page in pages] == [25, 15]


def test_requests_past_the_rate_are_refused(client, ada, settings):
    settings.RECOMMENDER = settings.RECOMMENDER | {"LEARNER_RATE": "2/day"}
    assert [client.get(PREFERENCES).status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize(("proxies", "visitors"), [(None, 1), (1, 2)])
def test_a_forwarded_address_counts_only_behind_a_declared_proxy(ada, settings, proxies, visitors):
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {"NUM_PROXIES": proxies}
    response = Client().get(holding())
    report = {"receipt": attributes("data-receipt", response), "shown": courses_in(response)[0]}
    for address in ("192.0.2.1", "192.0.2.2"):
        Client().post(TRACK, report, headers={"X-Forwarded-For": address})
    assert Impression.objects.count() == visitors
