from django.core.management import call_command

from lms_site.demo.loading import Loader
from recommender.models import Course, Event


def test_files_reach_the_recommender_through_the_site(transactional_db, tmp_path):
    courses, events = tmp_path / "courses.csv", tmp_path / "events.csv"
    courses.write_text('key,title,tags,curriculum,prerequisites\na,Alpha,x|y,"One\nTwo",\nb,Beta,,,a\n')
    rows = [
        "a,viewed,2024-01-01",
        "a,enrolled,",
        "a,completed,",
        "b,enrolled,2024-02-01",
        "b,dropped,2024-03-01",
    ]
    events.write_text("learner,course,kind,time\n" + "".join(f"007,{row}\n" for row in rows))

    def all_but_training(name, *arguments):
        if name != "recommender_train":
            call_command(name, *arguments)

    Loader(print, all_but_training, courses, events).load()

    alpha, beta = Course.objects.filter(source="host").order_by("key")
    assert (alpha.tags, alpha.curriculum.split(), beta.prerequisites) == (["x", "y"], ["One", "Two"], ["a"])
    stored = Event.objects.filter(learner="007").values_list("course", "kind", "time")
    assert sorted(
        f"{course},{kind},{time.date() if time else ''}" for course, kind, time in stored
    ) == sorted(rows)
