"""What holds for all of the admin's pages."""

import re

from django.contrib import admin
from django.urls import reverse

from recommender.models import DailyCount, Experiment, Link, Profile, Rule, Snapshot, Tuning
from recommender.records import CourseRecord
from recommender.services.analytics import roll_up
from tests.admin.support import pk
from tests.support.catalog import add_courses, did
from tests.support.impressions import ago

MARKUP = '"><script>alert(1)</script>'


def addresses():
    """Every route, with the id of a stored row where it takes one."""
    for model in filter(lambda model: model._meta.app_label == "recommender", admin.site._registry):
        row = model.objects.order_by("pk").last()
        for route in admin.site.get_model_admin(model).get_urls():
            if route.name:
                ids = dict.fromkeys(route.pattern.converters, row.pk if row else 1)
                yield reverse(f"admin:{route.name}", kwargs=ids)


def fill_with_markup():
    add_courses(CourseRecord(MARKUP, MARKUP, description=MARKUP, tags=(MARKUP, "Python")))
    did(MARKUP, "viewed", MARKUP)
    Profile.objects.update(goal=MARKUP)
    Rule.objects.create(action="pin", course_id=pk(MARKUP), group=MARKUP, note=MARKUP)
    Link.objects.create(first_id=pk(MARKUP), second_id=pk("python-1"))
    Tuning.objects.create(weights={"topic": 2}, author=MARKUP, note=MARKUP)
    Experiment.objects.create(name=MARKUP, a={}, b={})
    Snapshot.objects.create(revision=0, damage=MARKUP, model=MARKUP)
    counts = {"shown": 1, "clicked": 0, "enrolled": 0, "completed": 0}
    DailyCount.objects.create(day=ago(0).date(), surface=MARKUP, reason=MARKUP, **counts)
    roll_up()


def test_pages_are_closed_to_visitors_and_to_staff_without_permissions(client, staff):
    fill_with_markup()
    unpermitted = staff()
    for address in addresses():
        assert "/admin/login/" in client.post(address).url
        assert unpermitted.get(address).status_code in (403, 405), address
        assert unpermitted.post(address).status_code == 403, address


def test_text_stays_text_and_nothing_is_inline(admin_client):
    fill_with_markup()
    for address in addresses():
        query = {"learner": MARKUP, "course": MARKUP} if re.search("look-up|erase|tuning", address) else {}
        response = admin_client.get(address, query)
        assert response.status_code < 500
        assert not re.search(r"<script>|<style|\sstyle=|\son\w+=", response.text), address
        assert response.status_code != 200 or "private" in response["Cache-Control"], address


def test_a_nul_in_a_search_is_no_error(admin_client):
    for name in ("course_changelist", "profile_changelist", "profile_look_up", "tuning_changelist"):
        for parameter in ("q", "learner"):
            assert (
                admin_client.get(reverse(f"admin:recommender_{name}"), {parameter: "a\0"}).status_code < 500
            )
