import pytest

from recommender import limits
from recommender.models import Course, Event
from recommender.records import CourseRecord, Source
from recommender.services.courses import save_courses
from recommender.sources.files import BadFile, import_file

pytestmark = pytest.mark.django_db
MANY = "learner,course\n" + "".join(f"ana,{n * 7919 % 10007}\n" for n in range(limits.BATCH_SIZE + 50))


def test_courses_twice_change_nothing(file):
    path = file("key,title\na,A\nb,B\n")
    assert import_file("courses", path).summary == "Courses: 2 new."
    before = list(Course.objects.values())
    assert import_file("courses", path).summary == "Courses: 2 unchanged."
    assert list(Course.objects.values()) == before
    assert import_file("courses", file("key,title\na,New\n")).counts["updated"] == 1


def test_the_report_tells_when_the_site_owns_a_course(file):
    save_courses([CourseRecord("a", "Ours")], Source.HOST)
    assert (
        import_file("courses", file("key,title\na,A\n")).summary == "Courses: 1 left alone as the site's own."
    )
    assert Course.objects.get().title == "Ours"


def test_events_with_no_time_keep_their_order_and_are_stored_once(file):
    import_file("courses", file("key,title\n0,Known\n"))
    keys = [line.split(",")[1] for line in MANY.splitlines()[1:]]
    first, second = import_file("events", file(MANY)), import_file("events", file(MANY))
    assert first.counts == {"stored": len(keys), "repeated": 0, "unknown_courses": len(keys) - 1}
    assert "kept until the course arrives" in first.summary
    assert (second.counts["stored"], second.counts["repeated"]) == (0, len(keys))
    assert list(Event.objects.order_by("id").values_list("course", flat=True)) == keys


def test_an_offset_that_postgresql_lacks_is_stored_as_its_moment(file):
    import_file("events", file("learner,course,time\na,c,2024-01-31T18:00+17:00\n"))
    assert Event.objects.get().time.hour == 1


def test_a_bad_last_row_stores_nothing(file):
    with pytest.raises(BadFile, match=f"Line {limits.BATCH_SIZE + 52}: the course is missing"):
        import_file("events", file(MANY + "ana,\n"))
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("contents", "text", "model"), [("courses", "title\nA\n", Course), ("events", MANY, Event)]
)
def test_a_dry_run_counts_as_a_real_one_and_stores_nothing(file, contents, text, model):
    dry = import_file(contents, file(text), dry_run=True)
    assert dry.summary.startswith("Dry run")
    assert not model.objects.exists()
    assert import_file(contents, file(text)).counts == dry.counts
