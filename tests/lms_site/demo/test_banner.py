import pytest

from lms_site.demo.banner import matching
from recommender.models import Snapshot, State
from recommender.records import CourseRecord, Source
from recommender.services.courses import save_courses

pytestmark = pytest.mark.django_db


def test_tf_idf_is_said_to_serve_alone_only_when_it_does():
    save_courses([CourseRecord("a", "Docker Basics")], Source.FILE)
    assert matching().startswith("TF-IDF serves alone")
    State.objects.update(snapshot=Snapshot.objects.create(model="the/old-one", revision=0))
    assert matching().startswith("Topics are matched by the/old-one and TF-IDF. It changes to")
