import pytest

from recommender.models import Course, Embedding, Profile, Snapshot, State
from recommender.models.entries import entries_since
from recommender.models.vectors import serving_model
from recommender.services.embedding import embed_pending, pending, switching, trainable_model
from tests.services.embedding.conftest import NARROW, save

pytestmark = pytest.mark.django_db
COURSES = 40


def publish(model):
    State.objects.update(snapshot=Snapshot.objects.create(model=model, revision=State.advance()))


@pytest.fixture
def old(spy, configure):
    save(**{f"k{number}": f"Course {number}" for number in range(COURSES)})
    embed_pending()
    publish(spy.model)
    configure(NARROW)
    return spy.model


def test_the_old_encoder_serves_until_the_new_one_is_trained(old, monkeypatch):
    sent = []
    monkeypatch.setattr(switching, "send", sent.append)
    before = State.current().revision
    pending.embed_slice(0)
    assert (trainable_model(), sent) == (old, [])
    embed_pending()
    embed_pending()
    assert (serving_model(), trainable_model(), sent) == (old, NARROW, ["recommender.train"])
    assert not Course.objects.filter(revision__gt=before).exists()
    widths = [[len(entry.vector) for _, entry in entries_since(model, -1)] for model in (old, NARROW)]
    assert widths == [[384] * COURSES, [64] * COURSES]
    save(new="Sailing")
    assert trainable_model() == NARROW


def test_vectors_go_with_their_last_snapshot(old):
    embed_pending()
    publish(NARROW)
    embed_pending()
    assert Embedding.objects.filter(model=old).count() == COURSES
    Snapshot.objects.filter(model=old).delete()
    embed_pending()
    assert set(Embedding.objects.values_list("model", flat=True)) == {NARROW}


def test_edits_and_goals_go_on_when_the_new_encoder_is_broken(old, configure):
    configure("/no/such/folder")
    save(new="Sailing")
    embed_pending()
    Profile.objects.create(learner="ann", goal="boats")
    assert embed_pending().model_error
    assert Profile.objects.get().goal_courses[0] == "new"
    assert trainable_model() == old


def test_a_mistyped_encoder_drops_nothing(old, configure):
    Snapshot.objects.all().delete()
    configure("/no/such/folder")
    embed_pending()
    assert Embedding.objects.filter(model=old).count() == COURSES
