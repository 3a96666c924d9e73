"""The main job, on the demo site with its sample catalog, a real worker and a real encoder."""

import pytest
from django.core.management import call_command
from django.utils import timezone
from playwright.sync_api import expect

from lms_site.demo.catalog import store_courses
from lms_site.demo.samples import sample_courses
from recommender.models import Profile
from recommender.services import serving
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults


def is_embedded(key):
    catalog = serving.current()[0].knowledge.catalog
    return catalog.embedded[catalog.rows_of([key])].any()


def test_a_new_learner_completes_a_course_meets_a_new_one_and_sets_a_goal(page, log_in, worker, admin_user):
    store_courses(sample_courses(timezone.now()), is_sample=True)
    call_command("recommender_sync")
    call_command("recommender_train")

    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("newcomer")
    for field in page.locator("[type=password]").all():
        field.fill("a long sample password")
    page.keyboard.press("Enter")
    cards = page.locator(".rec-card")
    expect(cards).to_have_count(10)
    page.goto("/courses/?q=Python+for+Absolute+Beginners")
    page.get_by_role("link", name="Python for Absolute Beginners").click()
    page.get_by_role("button", name="Enrol").click()
    page.get_by_role("button", name="Mark as complete").click()
    expect(cards.first).to_contain_text("Python for Absolute Beginners, which you completed today")
    titles = page.locator(".rec-title").all_inner_texts()
    assert len(set(titles)) == 10 and "Python for Absolute Beginners" not in titles
    assert 3 <= sum("Python" in title for title in titles) < 10
    assert "tf_idf" not in page.locator(".rec").get_attribute("data-recommender-fallback")

    session = page.context.cookies()
    log_in(admin_user)
    page.goto("/admin/lms_site/course/add/")
    page.get_by_label("Key").fill("next-steps")
    page.get_by_label("Title").fill("Python: Next Steps for Beginners")
    page.get_by_label("Description").fill(
        "Go on from your first Python programs to functions, lists and files."
    )
    page.get_by_label("Level").select_option("intermediate")
    page.get_by_role("button", name="Save", exact=True).click()
    wait_until(lambda: is_embedded("next-steps"), "the worker to embed the course")
    page.context.add_cookies(session)
    page.goto("/")
    expect(page.locator("[data-course=next-steps]")).to_contain_text("which you completed today")

    page.get_by_role("link", name="What is this based on?").click()
    page.get_by_label("Your goal").fill("keep hackers out")
    page.get_by_role("button", name="Save").click()
    wait_until(Profile.objects.filter(goal_courses__isnull=False).exists, "the worker to embed the goal")
    page.goto("/")
    expect(
        cards.filter(has_text="your goal “keep hackers out”").filter(has_text="Security").first
    ).to_be_visible()
