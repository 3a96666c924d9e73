import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.db import OperationalError, connection
from django.template import Context, Template
from django.test import Client
from django.test.utils import CaptureQueriesContext

from recommender.models import Event
from recommender.records import CourseRecord
from recommender.services import preferences
from recommender.services.recommend import recommend
from recommender.sources.host import viewer_for
from tests.support.catalog import add_courses, did
from tests.web.host import attributes, courses_in, holding


def test_the_widget_is_the_list_with_its_reasons(client, ada):
    response = client.get(holding())
    assert courses_in(response) == [item.course.key for item in recommend(viewer_for(ada)).items]
    assert "<cite><bdi>Python first steps</bdi></cite>, which you completed today" in response.text
    assert response.text.count("Something different") == 1
    assert attributes("data-recommender-fallback", response) == ["tf_idf untrained"]


def test_a_list_reads_twice_at_most_and_writes_nothing(client, ada):
    client.get(holding())
    did("ada", "viewed", "guitar-1")
    with CaptureQueriesContext(connection) as queries:
        client.get(holding("{% recommended_for_you k=30 %}"))
    statements = [query["sql"].strip() for query in queries if "SAVEPOINT" not in query["sql"]]
    assert all(sql.startswith("SELECT") for sql in statements)
    assert 1 <= sum("recommender_" in sql for sql in statements) <= 2


def test_options(client, ada):
    options = 'k=3 layout="list" heading="A <b> & B" heading_level=3 tag="guitar,baking" level="Advanced"'
    response = client.get(holding(f"{{% recommended_for_you {options} max_duration=7 %}}"))
    assert sorted(courses_in(response)) == ["baking-6", "guitar-6"]
    assert '<h3 class="rec-heading">A &lt;b&gt; &amp; B</h3>' in response.text and "rec-list" in response.text


def test_the_lists_of_a_course_page(client, ada):
    def listed(tag):
        return courses_in(client.get(holding(f'{{% {tag} "docker-1" %}}')))

    assert len(listed("similar_courses")) == 5
    assert all(key.startswith("docker") for key in listed("similar_courses")[:3])
    assert "docker-3" in listed("next_courses")
    assert "Often taken together" not in client.get(holding('{% bundled_courses "docker-1" %}')).text


@pytest.mark.parametrize(
    ("tag", "logged"),
    [
        ("recommended_for_you k=101", "k must be a number from 1 to 100"),
        ("recommended_for_you colour=1", "not 'colour'"),
        ('recommended_for_you level="purple"', "is not a known level"),
        ("similar_courses undefined", "needs a course"),
        ('similar_courses "missing"', ""),
    ],
)
def test_a_mistake_is_logged_and_the_page_renders(client, ada, caplog, tag, logged):
    response = client.get(holding(f"{{% {tag} %}}"))
    assert response.status_code == 200 and not courses_in(response) and logged in caplog.text


def test_the_page_renders_when_the_database_fails(client, ada):
    def fail(execute, sql, *rest):
        if "recommender_" in sql:
            raise OperationalError("down")
        return execute(sql, *rest)

    tags = '{% recommended_for_you %}{% track_course_view "python-1" %}{{ user.groups.count }} groups'
    with connection.execute_wrapper(fail):
        response = client.get(holding(tags))
    assert (
        attributes("data-recommender-fallback", response) == ["unavailable"] and "0 groups" in response.text
    )


@pytest.mark.parametrize("template", ["%s", "{%% cache 60 part %%}%s{%% endcache %%}"])
def test_no_cache_hands_a_list_to_another_person(client, ada, template):
    cache.clear()
    address = holding(template % "{% recommended_for_you %}", at="/cached/")
    own = client.get(address)
    assert "you completed" not in Client().get(address).text
    assert "recommender-loader" in own.text or ("you completed" in own.text and "Cookie" in own["Vary"])


def test_a_visitor_gets_a_list_and_no_cookie(ada):
    response = Client().get(holding())
    assert len(courses_in(response)) == 10 and not response.cookies and "<form" not in response.text


def test_course_text_stays_text(client, ada):
    text = '"><script>alert(1)</script>{{ 7 }}%s'
    add_courses(CourseRecord(text, text, tags=(text,), url=f"/{text}", image=f"/{text}", language="qq"))
    did("ada", "viewed", text)
    for address in (holding("{% recommended_for_you k=50 %}"), "/recommender/preferences/"):
        html = client.get(address).text
        assert "&lt;script&gt;alert" in html and "<script>alert" not in html


def test_the_assets_carry_the_nonce(rf, ada):
    request = rf.get("/")
    request.user, request.csp_nonce = AnonymousUser(), "n0nce"
    html = Template("{% load recommender %}{% recommended_for_you %}").render(Context({"request": request}))
    assert html.count('nonce="n0nce"') == 2


def test_a_site_can_override_the_card(client, ada, settings, tmp_path):
    (tmp_path / "recommender/widget").mkdir(parents=True)
    (tmp_path / "recommender/widget/card.html").write_text(
        "<li>[{{ course.title|upper }}: {{ reason }}]</li>"
    )
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]
    html = client.get(holding()).text
    assert "[PYTHON " in html and "which you completed today]" in html


def test_a_view_is_recorded_once_and_only_when_it_is_one(client, ada):
    def views(course, visitor=client, **headers):
        visitor.get(holding(f'{{% track_course_view "{course}" %}}'), headers=headers)
        return Event.objects.filter(kind="viewed", course=course).count()

    assert [views("guitar-1"), views("guitar-1")] == [1, 1]
    assert views("guitar-2", Client()) == views("guitar-2", sec_purpose="prefetch") == 0
    preferences.change(viewer_for(ada), personalised=False)
    assert views("guitar-3") == 0
