"""The plugin's pages in the Django admin."""

from django.contrib.admin import AdminSite, site

from recommender import models
from recommender.admin.courses import CourseAdmin
from recommender.admin.dashboard import DashboardAdmin
from recommender.admin.experiments import ExperimentAdmin
from recommender.admin.learners import LearnerAdmin
from recommender.admin.rules import LinkAdmin, RuleAdmin
from recommender.admin.snapshots import SnapshotAdmin
from recommender.admin.weights import WeightsAdmin


def register(site: AdminSite) -> None:
    """A host with an AdminSite of its own calls this with it."""
    site.register(models.Course, CourseAdmin)
    site.register(models.DailyCount, DashboardAdmin)
    site.register(models.Experiment, ExperimentAdmin)
    site.register(models.Link, LinkAdmin)
    site.register(models.Profile, LearnerAdmin)
    site.register(models.Rule, RuleAdmin)
    site.register(models.Snapshot, SnapshotAdmin)
    site.register(models.Tuning, WeightsAdmin)


register(site)
