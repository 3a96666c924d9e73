"""The admin's journeys in Chromium, under a strict Content-Security-Policy."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lms_site.security import page as with_policy
from recommender.engine.weights import Weights
from recommender.models import Course, Experiment, Tuning
from recommender.services.analytics import roll_up
from tests.admin.support import ROOT
from tests.support.impressions import saw


def strict_policy(get_response):
    return with_policy(get_response)


@pytest.fixture(autouse=True)
def _admin(settings, page, log_in, admin_user):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.strict_policy"]
    log_in(admin_user)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_slide_preview_save_and_revert(page):
    page.goto(ROOT + "tuning/")
    page.get_by_label("Learner").fill("ana")
    expect(page.locator("#rec-before")).to_contain_text("which you completed")
    page.get_by_role("spinbutton", name="Topic").fill("-1")
    expect(page.locator(".errorlist")).to_be_visible()
    page.get_by_role("slider", name="Topic").fill("0")
    expect(page.locator("#rec-after")).to_contain_text("Comes in")
    page.get_by_label("Learner").press("Enter")
    assert not Tuning.objects.exists()
    press(page, "Save")
    expect(page.locator("#log")).to_contain_text("Topic: 1 → 0")
    press(page, "Revert to before this")
    expect(page.get_by_role("slider", name="Topic")).to_have_value("1")


def test_the_weights_page_needs_no_javascript(page, browser, live_server):
    with browser.new_context(
        java_script_enabled=False, storage_state=page.context.storage_state()
    ) as context:
        plain = context.new_page()
        plain.goto(f"{live_server.url}{ROOT}tuning/?learner=ana")
        plain.get_by_label("Topic").fill("0")
        press(plain, "Preview")
        expect(plain.locator("#rec-after")).to_contain_text("Comes in")
        press(plain, "Save")
        expect(plain.locator("#log")).to_contain_text("Topic: 1 → 0")


def test_pin_a_course_and_ask_why_it_is_first(page):
    page.goto(ROOT + "rule/add/")
    page.get_by_label("Action").select_option("pin")
    page.locator(".select2-selection").click()
    page.locator(".select2-search__field").fill("baking mastery")
    page.get_by_role("option", name="Baking mastery").click()
    press(page, "Save")
    page.get_by_role("link", name="Learners").click()
    page.get_by_role("link", name="ana", exact=True).click()
    page.get_by_role("link", name="Baking mastery").click()
    expect(page.locator("#verdict")).to_contain_text("Number 1 in their list")
    expect(page.locator("#verdict")).to_contain_text("Pin: Baking mastery")


def test_start_a_test_from_the_sliders_and_adopt_its_winner(page):
    page.goto(ROOT + "tuning/")
    page.get_by_role("slider", name="Fresh").fill("2")
    press(page, "Try in an A/B test")
    page.get_by_label("Name").fill("Fresher")
    press(page, "Start the test")
    expect(page.get_by_text("Too early to tell.")).to_be_visible()
    counts = {"shown": 1000, "clicked": 300, "completed": 10}
    Experiment.objects.update(tallies={"a": counts | {"enrolled": 100}, "b": counts | {"enrolled": 180}})
    page.reload()
    press(page, "Adopt B")
    expect(page.get_by_text("the weights of B serve everyone")).to_be_visible()
    assert Tuning.current() == Weights(fresh=2)


def test_a_file_is_chosen_once_for_its_dry_run_and_its_import(page):
    page.goto(ROOT + "course/")
    page.get_by_role("link", name="Upload courses or events").click()
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"course_title\nKnitting\n"}
    page.get_by_label("File", exact=True).set_input_files(file)
    press(page, "Dry run")
    expect(page.get_by_role("status")).to_contain_text("nothing was stored")
    press(page, "Import")
    expect(page.get_by_role("status").get_by_role("heading")).to_have_text("Courses: 1 new.")
    assert Course.objects.latest("pk").title == "Knitting"


def test_pages_fit_a_phone_and_pass_axe(page):
    saw("ana", "python-1", "baking-2", clicked=True)
    roll_up()
    page.set_viewport_size({"width": 360, "height": 740})
    for address in ("dailycount/", "tuning/", "profile/look-up/?learner=ana&course=python-1"):
        page.goto(ROOT + address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        results = Axe().run(page, context=".rec")
        assert not results.violations_count, results.generate_report()


def test_own_pages_have_the_admins_breadcrumb_bar(page):
    colours = set()
    for section in ("course/", "tuning/"):
        page.goto(ROOT + section)
        colours.add(page.locator(".breadcrumbs").evaluate("bar => getComputedStyle(bar).backgroundColor"))
    assert len(colours) == 1
