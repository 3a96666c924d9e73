import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from recommender import limits
from recommender.admin.paging import CappedPaginator
from recommender.conf import config
from recommender.models import Course, Embedding, Event
from recommender.records import CourseRecord, Source
from recommender.services.courses import save_courses
from tests.admin.support import ROOT, pk, served
from tests.support.catalog import add_courses

PAGE = ROOT + "course/"
NEW = {"key": "new", "title": "Python first steps again", "tags": "Python\r\nA, B", "active": "on"}


def listed(client, **query):
    return [course.key for course in client.get(PAGE, query).context["cl"].result_list]


def upload(client, text, contents="courses", **options):
    file = SimpleUploadedFile("data.csv", text if isinstance(text, bytes) else text.encode())
    return client.post(PAGE + "upload/", {"file": file, "contents": contents, "encoding": "utf-8"} | options)


def test_an_added_course_is_cleaned_and_recommended_until_it_is_retired(admin_client):
    admin_client.post(PAGE + "add/", NEW | {"description": "<p>Write <b>Python</b> programs</p>"})
    course = Course.objects.get(key="new")
    assert (course.tags, course.description) == (["Python", "A, B"], "Write Python programs")
    assert "new" in served()
    admin_client.post(f"{PAGE}{course.pk}/change/", NEW | {"active": ""})
    assert "new" not in served()


def test_an_edit_leaves_other_text_as_it_was(admin_client):
    add_courses(CourseRecord("new", "HTML", description="Use <b>bold</b> and\n<div>."))
    admin_client.post(f"{PAGE}{pk('new')}/change/", NEW | {"description": "Use <b>bold</b> and\r\n<div>."})
    stored = Course.objects.get(key="new")
    assert (stored.title, stored.description) == (NEW["title"], "Use <b>bold</b> and\n<div>.")


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"key": " python-1 "}, "already exists"),
        ({"url": "javascript:alert(1)"}, "url: "),
        ({"title": "x" * 1001}, "limit"),
        ({"prerequisites": "nothing"}, "No course has the key"),
        ({"prerequisites": "later"}, "cycle"),
    ],
)
def test_a_bad_course_is_refused(admin_client, change, refusal):
    add_courses(CourseRecord("later", "Later", prerequisites=("new",)))
    assert refusal in admin_client.post(PAGE + "add/", NEW | change).context["errors"].as_text()
    assert Course.objects.count() == 41


def test_the_hosts_courses_are_read_only_and_none_is_deleted(admin_client):
    save_courses([CourseRecord("own", "Own")], Source.HOST)
    assert "Edit it there" in admin_client.get(f"{PAGE}{pk('own')}/change/").text
    assert admin_client.post(f"{PAGE}{pk('own')}/change/", NEW).status_code == 403
    assert admin_client.post(f"{PAGE}{pk('python-1')}/delete/", {"post": "yes"}).status_code == 403


def test_courses_are_found_by_title_key_and_state(admin_client):
    for key, fields in {"python-1": {"error": "Out of memory"}, "python-2": {"vector": [0.6, 0.8]}}.items():
        course = Course.objects.get(key=key)
        Embedding.objects.create(course=course, model=config().MODEL, text_hash=course.text_hash, **fields)
    assert listed(admin_client, q="DEPTH guitar") == listed(admin_client, q="guitar-4") == ["guitar-4"]
    assert listed(admin_client, state="failed") == ["python-1"]
    assert len(listed(admin_client, state="waiting", q="python")) == 6
    for page in (PAGE, f"{PAGE}{pk('python-1')}/change/", ROOT + "dailycount/"):
        assert "Out of memory" in admin_client.get(page).text
    assert "Ready" in admin_client.get(f"{PAGE}{pk('python-2')}/change/").text


def test_a_long_list_is_cut_short_and_says_so(admin_client, monkeypatch):
    monkeypatch.setattr(CappedPaginator, "cap", 10)
    page = admin_client.get(PAGE)
    assert page.context["cl"].result_count == 10
    assert "The list stops here" in page.text


def test_an_upload_reports_as_the_command_does_and_a_dry_run_stores_nothing(admin_client):
    file, options = (
        "Nom;Couleur\nCafé;brun\n".encode("cp1252"),
        {"columns": "title=Nom", "encoding": "cp1252"},
    )
    report = upload(admin_client, file, **options).text
    assert "Dry run, so nothing was stored. Courses: 1 new." in report
    assert "Couleur" in report
    assert Course.objects.count() == 40
    upload(admin_client, file, **options, store="")
    assert Course.objects.latest("pk").title == "Café"


def test_a_bad_or_large_upload_stores_nothing(admin_client, monkeypatch):
    events = "learner,course,kind\nben,python-1,enrolled\n"
    assert "Line 3" in upload(admin_client, events + "ben,python-2,a,b\n", "events", store="").text
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10)
    assert "Split it" in upload(admin_client, events, "events", store="").text
    assert Event.objects.count() == 1


def test_each_kind_of_upload_needs_its_permission(staff):
    client = staff("add_event")
    upload(client, "title\nSneaked in\n", store="")
    upload(client, "learner,course\nben,python-1\n", "events", store="")
    assert (Course.objects.count(), Event.objects.count()) == (40, 2)


def test_a_database_that_is_down_is_named(admin_client):
    def refuse(execute, sql, *arguments):
        if "recommender_" in sql:
            raise OperationalError("connection refused")
        return execute(sql, *arguments)

    with connection.execute_wrapper(refuse):
        for section in ("course", "rule", "dailycount", "snapshot", "tuning", "profile", "experiment"):
            response = admin_client.get(f"/admin/recommender/{section}/")
            assert response.status_code == 503 and b"does not answer" in response.content
