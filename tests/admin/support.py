from dataclasses import asdict

from recommender.engine.weights import Weights
from recommender.models import Course
from recommender.services.recommend import recommend
from recommender.services.viewer import Viewer

ROOT = "/admin/recommender/"


def weights(prefix="", **changes):
    return {prefix + name: value for name, value in (asdict(Weights()) | changes).items()}


def served(learner="ana"):
    return [item.course.key for item in recommend(Viewer(learner)).items]


def pk(key):
    return Course.objects.get(key=key).pk
