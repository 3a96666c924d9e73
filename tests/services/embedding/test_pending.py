import threading

import pytest
from django.db import connection

from recommender.models import Course, Embedding, State, Status
from recommender.records import Source
from recommender.services.courses import retire_courses
from recommender.services.embedding import Embedded, availability, embed_pending, embedding_status, pending
from tests.services.embedding.conftest import save

pytestmark = pytest.mark.django_db


def test_only_new_text_is_embedded(spy):
    save(a="Pottery", b="Welding", gone="Latin", C_17="C_17")
    retire_courses(["gone"], Source.FILE)
    steps = []
    assert embed_pending(lambda *step: steps.append(step)) == Embedded(embedded=2)
    assert steps == [(3, 3)]
    assert Embedding.objects.filter(vector=None, error="").get().course.key == "C_17"
    save(a="Pottery", b="Sailing")
    edited = State.current().revision
    assert embed_pending() == Embedded(embedded=1)
    assert embed_pending() == Embedded()
    assert sorted(spy.texts) == ["Pottery", "Sailing", "Welding"]
    assert Course.objects.get(revision__gt=edited).key == "b"


def test_an_edit_goes_ahead_of_a_backfill(spy):
    save(**{f"k{number}": f"Course {number}" for number in range(50)})
    save(k30="Sailing")
    assert len(pending.embed_slice(0).stored) == pending.BATCH
    assert "Sailing" in spy.texts


def test_a_vector_of_text_edited_meanwhile_is_not_stored(spy):
    save(a="Pottery")
    spy.before = lambda texts: save(a="Sailing")
    assert pending.embed_slice(0).stored == []
    assert embed_pending() == Embedded(embedded=1)
    assert Embedding.objects.get().text_hash == Course.objects.get().text_hash


def test_one_bad_course_does_not_stop_the_others(spy):
    def choke(texts):
        if "Poison" in texts:
            raise RuntimeError("cannot read it")

    spy.before = choke
    save(a="Pottery", b="Poison", c="Sailing")
    assert embed_pending() == Embedded(embedded=2, failed=1)
    status = embedding_status()
    assert (status.waiting, status.failed, status.model_error) == (0, 1, "")
    assert status.failures == ((Course.objects.get(key="b"), "RuntimeError('cannot read it')"),)
    save(b="Welding")
    assert embedding_status().failed == 0
    assert embed_pending() == Embedded(embedded=1)


def test_a_missing_model_is_reported_and_tried_again_later(spy, configure, tmp_path):
    name = str(tmp_path / "missing")
    configure(name)
    save(a="Pottery")
    result = embed_pending()
    assert (result.waiting, result.failed) == (1, 0)
    assert "no such folder" in result.model_error
    assert embed_pending().model_error == embedding_status().model_error == result.model_error
    assert spy.loads == 1
    availability._failures[name] = (0, "")
    embed_pending()
    assert spy.loads == 2


def test_a_model_that_works_again_clears_its_error(spy):
    Status.put(f"encoder:error:{spy.model}", reason="No network.")
    assert "No network." in embedding_status().model_error
    save(a="Pottery")
    embed_pending()
    assert embedding_status().model_error == ""


@pytest.mark.parametrize("width", [384, 8])
def test_another_model_under_the_same_name_is_refused(spy, width):
    Status.objects.create(key=f"encoder:probe:{spy.model}", value=[width**-0.5] * width)
    save(a="Pottery")
    assert "not the model that made" in embed_pending().model_error
    assert not Embedding.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_workers_share_the_work(spy):
    titles = {f"k{number}": f"Course {number}" for number in range(2 * pending.BATCH)}
    save(**titles)
    both_encoding = threading.Barrier(2, timeout=60)
    spy.before = lambda texts: both_encoding.wait()

    def work():
        embed_pending()
        connection.close()

    other = threading.Thread(target=work)
    other.start()
    embed_pending()
    other.join()
    assert sorted(spy.texts) == sorted(titles.values())
    assert not both_encoding.broken
    assert Embedding.objects.exclude(vector=None).count() == len(titles)
