"""Fixtures for Chromium against the live server."""

import os
import shutil

import pytest
from django.conf import settings
from django.db import connections
from django.test import Client
from django.utils.crypto import get_random_string
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser(django_db_setup):
    # Playwright runs an event loop in this thread, so Django would refuse queries, and opens new connections.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
        if not path:
            pytest.skip("Install Chromium, or set CHROMIUM to its path.")
        yield playwright.chromium.launch(executable_path=path)
        connections.close_all()


@pytest.fixture
def page(browser, live_server, transactional_db):
    """`page.goto("/")` opens the live server. A script error or a CSP violation fails the test."""
    errors = []
    with browser.new_context(base_url=live_server.url) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        yield page
    assert not errors


@pytest.fixture
def log_in(page, live_server):
    """`log_in(user)` gives the page that user's session."""

    def log_in(user):
        client, name = Client(), settings.SESSION_COOKIE_NAME
        client.force_login(user)
        # A real login sets both. With no CSRF cookie, two requests at once would each make their own.
        cookies = {name: client.cookies[name].value, settings.CSRF_COOKIE_NAME: get_random_string(32)}
        page.context.add_cookies(
            [{"name": name, "value": value, "url": live_server.url} for name, value in cookies.items()]
        )

    return log_in
