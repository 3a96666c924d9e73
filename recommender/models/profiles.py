from django.db import models
from django.utils.translation import gettext_lazy as _


class Profile(models.Model):
    """All that a request needs to know of a learner, in one row.

    The statement that stores an event also appends it to `unseen`, so a request sees it whatever order
    transactions commit in. The worker folds `unseen` into `history`. Both hold `engine.history.ENTRY` items.
    """

    learner = models.TextField(_("learner"), primary_key=True)
    history = models.BinaryField(db_default=b"")
    unseen = models.BinaryField(db_default=b"")
    personalised = models.BooleanField(_("personalised"), default=True, db_default=True)
    left_out = models.JSONField(_("courses left out"), default=list, db_default=[], blank=True)
    # Topics and the goal are kept as the courses that stand for them, which outlast a change of encoder.
    topics = models.JSONField(_("topics"), default=dict, db_default={}, blank=True)  # name: course keys
    goal = models.TextField(_("goal"), default="", db_default="", blank=True)
    goal_courses = models.JSONField(null=True, editable=False)  # best first; null until the worker has been

    class Meta:
        verbose_name = _("learner")
        verbose_name_plural = _("learners")
        indexes = [
            models.Index(fields=["learner"], condition=~models.Q(unseen=b""), name="recommender_behind"),
            models.Index(
                fields=["learner"],
                condition=models.Q(goal_courses__isnull=True) & ~models.Q(goal=""),
                name="recommender_new_goals",
            ),
        ]

    def __str__(self) -> str:
        return self.learner
