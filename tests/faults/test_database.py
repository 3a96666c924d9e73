"""The plugin's database fails while the host's own does not."""

import psycopg
import pytest
from django.contrib.auth.models import User

from lms_site.models import Enrolment
from recommender.conf import Config
from recommender.models import Course, Event, FallbackCount
from recommender.services import erasure
from tests.faults.clients import admin, person, service
from tests.faults.school import an_hour_passes, events_of, is_caught_up, page_of
from tests.faults.servers import database_url_at
from tests.support.processes import database_url
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults

IMPATIENT = {"DATABASE_TIMEOUT": Config.DATABASE_TIMEOUT}
NO_WIDGET = 'data-recommender-fallback="unavailable"'
TAKEN = {("python-0", "enrolled"), ("python-0", "completed")}


def shows_the_widget(caller):
    return "Recommended for you" in caller.get("/").text


@pytest.mark.parametrize("fault", ["down", "hang"])
def test_the_host_goes_on_without_the_plugins_database_and_a_reconcile_makes_up_for_it(site, fault):
    relay = site.database_relay()
    site.shared["PLUGIN_DATABASE_URL"] = database_url_at(relay.port)
    web = site.web(RECOMMENDER=IMPATIENT)
    ann, leaver, backend, staff = person(web, "ann"), person(web, "pupil-00"), service(web), admin(web)
    wait_until(lambda: shows_the_widget(ann), "the widget")

    getattr(relay, fault)()
    home, taken = ann.get("/"), ann.post("/take/python-0/")
    assert (home.status, taken.status) == (200, 200)
    assert NO_WIDGET in home.text and NO_WIDGET in taken.text
    assert Enrolment.objects.get(user__username="ann").status == "completed"
    assert ann.post("/edit/", keys="baking-0", title="Sourdough").status == 200
    assert leaver.post("/delete-account/").status == 200
    assert staff.get("/admin/").status == 200
    assert ann.get("recommendations/").status == ann.get("health/").status == 503
    assert backend.post("events/", events=[{"learner": "bo", "course": "x", "kind": "viewed"}]).status == 503
    assert "Recommendations fell back: unavailable" in web.output
    assert not events_of("ann")

    # A web process can also start meanwhile.
    assert NO_WIDGET in person(site.web(RECOMMENDER=IMPATIENT), "ann").get("/").text

    relay.recover()
    wait_until(lambda: shows_the_widget(ann), "the widget")
    # Two home pages, the three lists of a course's page, and one list by REST.
    wait_until(FallbackCount.objects.filter(kind="unavailable", count__gte=6).exists, "the dashboard's count")
    an_hour_passes()
    site.worker("--beat")
    wait_until(lambda: is_caught_up() and not events_of("pupil-00"), "the reconcile")
    assert events_of("ann") == TAKEN


def test_locked_tables_in_the_hosts_own_database_do_not_harm_its_transaction(site):
    ann = person(site.web(RECOMMENDER=IMPATIENT), "ann")
    wait_until(lambda: shows_the_widget(ann), "the widget")
    with psycopg.connect(database_url()) as migration:
        migration.execute("LOCK recommender_state, recommender_profile, recommender_event")
        page = ann.post("/take/python-0/")
    assert page.status == 200 and NO_WIDGET in page.text
    assert Enrolment.objects.get(user__username="ann").status == "completed"


def test_a_rollback_records_nothing_though_the_plugin_has_a_connection_of_its_own(site):
    ann = person(site.web(PLUGIN_DATABASE_URL=database_url()), "ann")
    before = Event.objects.count(), set(Course.objects.values_list("revision"))
    assert ann.post("/take/python-0/?rollback").status == 200
    assert (Event.objects.count(), set(Course.objects.values_list("revision"))) == before
    ann.post("/take/python-0/")
    assert events_of("ann") == TAKEN


def test_a_user_who_is_deleted_while_the_erasure_must_wait_is_erased_later(site):
    ann = person(site.web(RECOMMENDER=IMPATIENT), "ann")
    wait_until(lambda: ann.get(page_of("python-0")) and events_of("ann"), "a view")
    with psycopg.connect(database_url()) as long_import:
        long_import.execute("SELECT FROM recommender_profile FOR UPDATE")
        assert ann.post("/delete-account/").status == 200
    assert not User.objects.filter(username="ann").exists()
    site.worker("--beat")
    wait_until(lambda: not any(rows.exists() for _, rows in erasure.rows_of("ann")), "the erasure", 60)
