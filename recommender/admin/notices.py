"""What an admin must be told about the recommender's health, in words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from recommender.admin.tables import number
from recommender.conf import config
from recommender.models.vectors import has_vectors, serving_model
from recommender.services.embedding.availability import model_error
from recommender.services.fallbacks import Fallback
from recommender.services.health import Health, Problem

FALLBACKS = {
    Fallback.TF_IDF: _("No course has an embedding, so TF-IDF serves alone."),
    Fallback.UNTRAINED: _("Nothing is trained, so the default blend serves on the courses’ text alone."),
    Fallback.DAMAGED_SNAPSHOT: _("The chosen snapshot is damaged, so the last good one serves."),
    Fallback.CATCHING_UP: _("A large change of courses is still loading."),
    Fallback.UNAVAILABLE: _("The recommender is unavailable, so there is no list."),
}
PROBLEMS = {
    Problem.NO_COURSES: _("There are no courses yet. Upload a file, or run recommender_sync."),
    Problem.WORKER_SILENT: _("The periodic task has not run lately. Check the Celery worker and beat."),
    Problem.EMBEDDER_SILENT: _("No worker has served the embedding queue lately."),
    Problem.UNTRAINED: FALLBACKS[Fallback.UNTRAINED],
    Problem.DAMAGED_SNAPSHOT: FALLBACKS[Fallback.DAMAGED_SNAPSHOT],
}


def encoder_notices() -> list[object]:
    """The part that needs no counting of courses."""
    tf_idf = "" if has_vectors(serving_model()) else FALLBACKS[Fallback.TF_IDF]
    return [notice for notice in (model_error(config().MODEL), tf_idf) if notice]


def notices(health: Health) -> list[object]:
    embedding = health.embedding
    found: list[object] = [PROBLEMS[problem] for problem in health.problems if problem in PROBLEMS]
    found += encoder_notices()
    without = embedding.waiting + embedding.failed
    if without and embedding.serving_model != embedding.configured_model:
        text = _("The encoder %(old)s serves until %(new)s has embedded every course.")
        found.append(text % {"old": embedding.serving_model, "new": embedding.configured_model})
    elif 0 < without < health.courses:
        found.append(
            ngettext(
                "%(count)s course lacks an up-to-date embedding. With none at all, TF-IDF serves alone.",
                "%(count)s courses lack an up-to-date embedding. With none at all, TF-IDF serves alone.",
                without,
            )
            % {"count": number(without)}
        )
    return found
