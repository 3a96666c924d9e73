"""The wheel, installed as docs/install.md says. The code and the commands come from that page."""

import json
import re
import shutil
from zipfile import ZipFile

import pytest
from django.conf import settings

from lms_site.postgres import Server, running
from tests.install.sites import EVERY_PAGE, OWN_TESTS, Site
from tests.support.processes import free_port
from tests.support.waiting import wait_until

pytestmark = pytest.mark.faults
PAGE = (settings.BASE_DIR / "docs/install.md").read_text()
PACKAGE = settings.BASE_DIR / "recommender"
TAKEN, SHIPPING, UNPUBLISHED = 1, 2, 3


def blocks(step, language=r"\w+"):
    section = re.search(rf"^## {step}\. .*?(?=^## )", PAGE, re.MULTILINE | re.DOTALL)[0]
    return re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)


def add_code(site, *steps):
    """Adds each block to the file that its first line names. Returns the lines added."""
    added = []
    for block in (block for step in steps for block in blocks(step)):
        if named := re.match(r"\{?# (\S+).*\n", block):
            site.append(named[1], block[named.end() :])
            added += block.splitlines()[1:]
    return added


@pytest.fixture(scope="module", params=["5.2.0", "6.1"])
def site(request, wheel, tmp_path_factory):
    folder, django = tmp_path_factory.mktemp("install"), request.param
    with running(Server(folder / "postgres", durable=False)) as server:
        packages = [wheel, f"django~={django}", "celery[redis]"]
        site = Site(folder / "my site", packages, server)
        site.added = add_code(site, 2, 3, 4)
        site.run("sh", "-ec", *blocks(5, "sh"))
        yield site


def test_the_wheel_has_all_of_the_plugin_and_nothing_else(wheel):
    names = {name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name}
    files = [path for path in PACKAGE.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    assert names == {path.relative_to(PACKAGE.parent).as_posix() for path in files}
    for part in (r"templates/.*\.html", r"static/.*\.css", r"locale/.*\.mo", r"migrations/0001_initial\.py"):
        assert any(re.fullmatch(f"recommender/{part}", name) for name in names), part


def test_the_page_leads_to_the_widget_in_25_lines(site):
    assert len(site.added) <= 25
    assert "torch" not in site.run("pip", "freeze")
    first, *others = site.offered()
    assert first == SHIPPING
    assert others and not {TAKEN, UNPUBLISHED} & set(others)
    page = site.home_page()
    assert "Docker Basics" in page  # in the reason
    assets = re.findall(r'"/static/([^"?]+)', page)
    assert assets and site.manage("findstatic", *assets).count("site-packages") == len(assets)


def test_every_page_opens_and_no_check_complains(site):
    site.manage("check", "--fail-level=WARNING")
    site.manage("makemigrations", "--check")
    statuses = json.loads(site.shell(EVERY_PAGE))
    assert statuses["/recommender/api/v1/recommendations/"] == 200
    assert max(statuses.values()) < 500, statuses


def test_the_sites_own_tests_pass_as_before(site):
    site.append("courses/tests.py", OWN_TESTS)
    assert "Traceback" not in site.run("sh", "-c", "python manage.py test 2>&1")


def test_cron_finds_what_sent_no_signal(site):
    site.shell("Course.objects.bulk_create([Course(pk=100, title='Docker in Practice')])")
    site.append("mysite/settings.py", "RECOMMENDER['RECONCILE_EVERY_MINUTES'] = 0.001\n")
    [cron] = blocks(6, "text")
    site.run("sh", "-ec", cron.partition("&&")[2])
    assert 100 in site.offered()
    found = re.findall(r"recommender\.[EW]\d+", site.manage("recommender_doctor", status=1))
    assert found == ["recommender.E016"]  # there is no encoder


@pytest.mark.skipif(not shutil.which("redis-server"), reason="It needs redis-server.")
def test_the_five_lines_make_a_celery_app(site):
    assert len([line for line in add_code(site, 6) if line]) == 5
    port = free_port()
    site.environment["CELERY_BROKER_URL"] = f"redis://127.0.0.1:{port}"
    with site.running(f"redis-server --bind 127.0.0.1 --port {port}"), site.running(*blocks(6, "sh")):
        site.shell("Course.objects.create(pk=101, title='Docker Networks')")
        wait_until(lambda: 101 in site.offered(), "the worker to copy the course")
