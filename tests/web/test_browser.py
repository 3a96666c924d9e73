import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from recommender.models import Impression
from tests.support.waiting import wait_until
from tests.web.host import holding

LAZY = holding("{% recommended_for_you lazy=True %}")


@pytest.fixture(autouse=True)
def _ada_is_logged_in(page, log_in, ada):
    log_in(ada)


def listed(page):
    page.wait_for_load_state()
    return [card.get_attribute("data-course") for card in page.locator(".rec-card").all()]


def assert_accessible(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_not_interested_and_undo_by_keyboard(page):
    page.goto(LAZY)
    card = page.locator(".rec-card").first
    card.get_by_role("link").focus()
    before = listed(page)
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(card.locator(".rec-share").first).to_contain_text(re.compile(r"\d+%"))
    page.keyboard.press("Tab")
    with page.expect_response(re.compile("dismiss")) as answer:
        page.keyboard.press("Enter")
    assert answer.value.status == 204
    expect(card.get_by_role("link")).to_be_hidden()
    expect(card.get_by_role("button", name="Undo")).to_be_focused()
    assert_accessible(page)
    assert f'data-course="{before[0]}"' not in page.request.get(holding()).text()
    with page.expect_response(re.compile("dismiss")):
        page.keyboard.press("Enter")
    expect(card.get_by_role("button", name="Not interested")).to_be_focused()
    page.goto(holding())
    assert listed(page) == before


def test_a_dismissal_that_fails_is_taken_back(page):
    page.goto(holding())
    page.context.clear_cookies()
    card = page.locator(".rec-card").first
    card.get_by_role("button", name="Not interested").click()
    expect(card.get_by_role("alert")).to_contain_text("That did not work")
    expect(card.get_by_role("link")).to_be_visible()


def test_only_cards_on_screen_count_and_clicks_do(page):
    page.set_viewport_size({"width": 360, "height": 500})
    page.goto(holding())
    keys, seen = listed(page), Impression.objects.values_list("course", flat=True)
    wait_until(lambda: keys[0] in seen.all())
    assert not set(keys[4:]) & set(seen.all())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator(".rec-title a").last.click()
    assert wait_until(lambda: list(seen.filter(clicked=True))) == keys[-1:]


def test_everything_works_without_javascript(page, browser, live_server):
    state = page.context.storage_state()
    with browser.new_context(
        base_url=live_server.url, java_script_enabled=False, storage_state=state
    ) as plain:
        page = plain.new_page()
        page.goto(LAZY)
        page.get_by_role("link", name="Show recommended courses").click()
        before = listed(page)
        for then in ("Undo", "Back to your recommendations"):
            assert listed(page) == before
            page.get_by_role("button", name="Not interested").first.click()
            page.get_by_text(then).click()
        assert len(listed(page)) == 10 and before[0] not in listed(page)

        page.get_by_role("link", name="What is this based on?").click()
        page.get_by_label("Your goal").fill("bake bread")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Matches your goal “bake bread”").first).to_be_visible()
        page.get_by_role("link", name="What is this based on?").click()
        page.get_by_role("button", name="Turn personalisation off").click()
        page.get_by_role("link", name="Back to your recommendations").click()
        assert listed(page) and not re.search("your goal|you completed", page.content())


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_sites_pages_are_accessible(page, scheme):
    page.emulate_media(color_scheme=scheme)
    for address in ("/", "/recommender/preferences/"):
        page.goto(address)
        assert_accessible(page)


def test_it_follows_a_dark_right_to_left_page_and_keeps_its_styles_to_itself(page):
    page.goto(holding('<p class="rec-card" id="outside">Ours</p>{% recommended_for_you %}'))
    page.evaluate("""() => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync("html { background: #111; color: #eee } main li { float: left; background: red }");
        document.adoptedStyleSheets = [sheet];
        document.dir = "rtl";
    }""")
    first, second = (page.locator("li").nth(at) for at in (0, 1))
    assert first.bounding_box()["x"] > second.bounding_box()["x"]
    expect(first).to_have_css("float", "none")
    expect(page.locator("#outside")).to_have_css("display", "block")
    assert_accessible(page)
