"""A change of encoder: the old one serves until the new one has embedded the whole catalog."""

from recommender.conf import config
from recommender.models import Embedding, Snapshot, Status
from recommender.models.vectors import has_vectors, serving_model, waiting_courses
from recommender.services.dispatch import send
from recommender.services.embedding.availability import forget_models_except

COMPLETED = "embedding:completed"
DROPPED_AT_ONCE = 10_000


def completed_model() -> str:
    """The last encoder that caught up with the catalog. Later edits do not take that back."""
    note = Status.read(COMPLETED)
    return note.value["model"] if note else ""


def trainable_model() -> str:
    model, serving = config().MODEL, serving_model()
    complete = model in (serving, completed_model()) or not waiting_courses(model).exists()
    return model if complete else serving


def outgoing_model() -> str:
    """The encoder that still serves in place of the configured one, if any."""
    serving = serving_model()
    return serving if serving != config().MODEL and has_vectors(serving) else ""


def caught_up(model: str) -> None:
    if completed_model() != model and has_vectors(model):
        Status.put(COMPLETED, model=model)
        send("recommender.train")
    if completed_model() == model:
        _drop_all_except({model, *Snapshot.objects.values_list("model", flat=True)})


def _drop_all_except(models: set[str]) -> None:
    forget_models_except(models)
    stored = set(Embedding.objects.values_list("model", flat=True).distinct())  # from an index alone
    unused = Embedding.objects.filter(model__in=stored - models)
    while Embedding.objects.filter(pk__in=unused.values("pk")[:DROPPED_AT_ONCE]).delete()[0]:
        pass
