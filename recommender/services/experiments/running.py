from datetime import timedelta
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.conf import config
from recommender.models import Experiment, Impression, Tuning
from recommender.models.database import atomic
from recommender.models.impressions import STAGES


def is_counting(test: Experiment) -> bool:
    """Its figures stand still once it ends, or once its first impressions are due for deletion."""
    return not test.ended and timezone.now() - test.started < timedelta(config().IMPRESSION_DAYS)


def update_tallies() -> None:
    """Count learners and not cards, as one learner's cards are not independent."""
    for test in filter(is_counting, Experiment.objects.filter(ended=None)):
        learners = {
            f"{stage}_by": Count(
                "learner", distinct=True, filter=None if stage == "shown" else Q((stage, True))
            )
            for stage in STAGES
        }
        arms: Any = Impression.objects.filter(experiment=test.pk).values("arm").annotate(**learners)
        tallies = {row["arm"]: {stage: row[f"{stage}_by"] for stage in STAGES} for row in arms}
        Experiment.objects.filter(pk=test.pk, ended=None).update(tallies=tallies)


def stop(test: Experiment) -> None:
    test.ended = test.ended or timezone.now()
    test.save(update_fields=["ended"])


def adopt(test: Experiment, arm: str, author: str) -> None:
    """End the test, and serve that arm's weights to everyone."""
    note = _("Adopted %(arm)s of the test “%(name)s”") % {"arm": arm.upper(), "name": test.name}
    with atomic():
        stop(test)
        Tuning.objects.create(weights={"a": test.a, "b": test.b}[arm], author=author, note=note)
