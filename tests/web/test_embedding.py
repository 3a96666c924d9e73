import re
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import jwt
import pytest
from playwright.sync_api import expect

from recommender.models import Impression
from tests.support.waiting import wait_until
from tests.web.host import courses_in

SECRET, ORIGIN, LIST = (
    "a secret for tests, long enough to be taken",
    "https://lms.example",
    "/recommender/embed/list/",
)


def token(seconds=600, secret=SECRET, algorithm="HS256", **claims):
    expiry = {"exp": int(time.time()) + seconds} if seconds else {}
    return jwt.encode(claims | expiry, secret and jwt.Key.load(secret, algorithm), algorithm)


def ask(client, token, origin=ORIGIN, **query):
    return client.get(LIST, query, headers={"Origin": origin, "Authorization": f"Bearer {token}"})


@pytest.fixture
def allow(settings):
    def allow(origin=ORIGIN, secret=SECRET):
        settings.RECOMMENDER = settings.RECOMMENDER | {"ALLOWED_ORIGINS": [origin], "EMBED_SECRET": secret}

    return allow


def test_it_is_closed_until_an_origin_and_a_long_secret_are_set(client, ada, allow):
    assert ask(client, token(sub="ada")).status_code == 403
    for secret in (None, "short"):
        allow(secret=secret)
        assert "EMBED_SECRET" in ask(client, token(sub="ada")).text


def test_only_a_listed_origin_is_answered(client, ada, allow):
    allow()
    assert ask(client, token(sub="ada"))["Access-Control-Allow-Origin"] == ORIGIN
    response = ask(client, token(sub="ada"), f"{ORIGIN}.else.example")
    assert response.status_code == 403 and "Access-Control-Allow-Origin" not in response


@pytest.mark.parametrize(
    "wrong",
    [
        {"seconds": -120},
        {"seconds": 7200},
        {"seconds": None},
        {"secret": SECRET.upper()},
        {"secret": None, "algorithm": "none"},
        {"sub": ""},
    ],
)
def test_a_bad_token_is_refused_whatever_the_session(client, ada, allow, wrong):
    allow()
    assert ask(client, token(**{"sub": "ada"} | wrong)).status_code == 403


def test_the_token_names_the_learner_and_the_session_does_not(client, ada, allow):
    allow()
    assert "que completaste hoy" in ask(client, token(sub="ada"), lang="es-ES").text
    for other in (token(sub="bo"), token()):
        response = ask(client, other, k=4)
        assert len(courses_in(response)) == 4 and "you completed" not in response.text
    assert ask(client, token(), k="many").status_code == 400


def test_the_documented_signing_is_accepted(client, ada, allow):
    allow()
    page = (Path(__file__).parents[2] / "docs/other-sites.md").read_text()
    [code], names = re.findall(r"```python\n(import time.*?)```", page, re.S), {}
    exec(code, names)
    assert "you completed" in ask(client, names["recommender_token"]("ada", SECRET)).text


@pytest.fixture
def other_site(tmp_path):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_learner_uses_the_widget_on_another_site(page, live_server, ada, allow, other_site, tmp_path):
    allow(other_site)
    (tmp_path / "index.html").write_text(f"""<!doctype html><html lang="en">
        <script src="{live_server.url}/recommender/embed/widget.js" defer></script>
        <course-recommendations token="{token(sub="ada")}" k="4"></course-recommendations>""")
    page.goto(other_site)
    cards = page.locator(".rec-card")
    expect(cards).to_have_count(4)
    expect(cards.first).to_have_css("display", "flex")
    wait_until(lambda: Impression.objects.filter(learner="ada").count() == 4)

    first = cards.first.get_attribute("data-course")
    with page.expect_response(re.compile("dismiss")):
        cards.first.get_by_role("button", name="Not interested").click()
    page.get_by_role("link", name="What is this based on?").click()
    expect(page.locator("[name=restore]")).to_have_attribute("value", first)
    page.get_by_role("button", name="Leave out").click()
    expect(page.get_by_text("Left out")).to_be_visible()
    page.get_by_label("Guitar").check()
    page.get_by_role("button", name="Save").click()
    expect(cards.first).to_contain_text("a topic that you picked: Guitar")
    assert page.url == f"{other_site}/"
