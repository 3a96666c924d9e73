import pytest

from lms_site.models import Course, Enrolment, Tag


@pytest.fixture
def course(db):
    return Course.objects.create(key="docker", title="Docker in Practice", level="intermediate")


@pytest.fixture
def learner(client, django_user_model):
    user = django_user_model.objects.create_user("ada")
    client.force_login(user)
    return user


def act(client, course, action):
    return client.post(f"{course.get_absolute_url()}{action}/")


def found(client, **query):
    return [course.key for course in client.get("/courses/", query).context["page"]]


def test_a_learner_enrols_leaves_returns_and_completes(client, learner, course):
    steps = ["enrol", "enrol", "leave", "complete", "enrol", "complete", "leave", "enrol"]
    statuses = []
    for action in steps:
        act(client, course, action)
        statuses.append(Enrolment.objects.get().status)
    assert statuses == ["enrolled"] * 2 + ["left"] * 2 + ["enrolled"] + ["completed"] * 3
    assert Enrolment.objects.get().left_at is None


def test_a_visitor_cannot_enrol(client, course):
    assert act(client, course, "enrol").url == "/accounts/login/"
    assert not Enrolment.objects.exists()


def test_a_closed_course_takes_no_enrolment(client, learner, course):
    Course.objects.update(enrolment_open=False)
    act(client, course, "enrol")
    assert not Enrolment.objects.exists()


def test_an_unpublished_course_appears_nowhere(client, learner, course):
    later = Course.objects.create(key="later", title="Later")
    later.prerequisites.add(course)
    act(client, course, "enrol")
    client.get("/")  # shows the notice of that enrolment
    Course.objects.filter(pk=course.pk).update(is_published=False)
    assert client.get(course.get_absolute_url()).status_code == 404
    for path in ("/", "/courses/", later.get_absolute_url()):
        assert course.title not in client.get(path).text


def test_search_needs_every_word_and_lists_a_course_once(client, course):
    course.tags.add(Tag.objects.create(name="containers"), Tag.objects.create(name="container images"))
    Course.objects.create(key="other", title="Docker for Beginners", level="beginner")
    assert found(client, q="docker") == ["other", "docker"]
    assert found(client, q="DOCKER container") == ["docker"]
    assert found(client, tag="containers") == ["docker"]
    assert found(client, level="beginner") == ["other"]
    assert found(client, q="\0") == found(client, level="wizard") == []


def test_pages_hold_each_course_once(client, db):
    Course.objects.bulk_create(Course(key=str(number), title="Same title") for number in range(30))
    assert sorted(map(int, found(client) + found(client, page=2))) == list(range(30))
    assert found(client, page="nonsense") == found(client)


def test_markup_stays_text_under_a_strict_policy(client, db):
    course = Course.objects.create(key="x", title="<i>title</i>", description="<i>text</i>")
    course.tags.add(Tag.objects.create(name="<i>tag</i>"))
    for path in ("/", "/courses/?q=<i>", course.get_absolute_url(), "/missing/"):
        response = client.get(path)
        assert "<i>" not in response.text
        assert response["Content-Security-Policy"].startswith("default-src 'self';")
        assert "private" in response["Cache-Control"]


def test_signing_up_logs_in(client, db):
    password = "a long and odd phrase"
    form = {"username": "grace", "password1": password, "password2": password}
    assert "Welcome, grace" in client.post("/accounts/signup/", form, follow=True).text


def test_the_admin_adds_a_course_and_then_keeps_its_key(admin_client):
    form = {"title": "Rust", "key": "rust", "lessons-TOTAL_FORMS": 0, "lessons-INITIAL_FORMS": 0}
    admin_client.post("/admin/lms_site/course/add/", form)
    change = f"/admin/lms_site/course/{Course.objects.get().pk}/change/"
    admin_client.post(change, form | {"key": "other", "title": "Rust 2"})
    assert list(Course.objects.values_list("key", "title")) == [("rust", "Rust 2")]
