"""What admins decide. Each change is copied into `State.steering` by `services.steering`."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.engine.weights import Weights
from recommender.models.cycles import refuse_cycle
from recommender.models.database import choices
from recommender.records import Level


class Tuning(models.Model):
    """One saved set of weights. The newest serves; the rest are the log."""

    weights = models.JSONField(_("weights"))  # the fields of `engine.weights.Weights`
    author = models.TextField(_("changed by"), blank=True)
    note = models.TextField(_("note"), blank=True)
    created = models.DateTimeField(_("changed at"), auto_now_add=True)

    class Meta:
        verbose_name = _("weights")
        verbose_name_plural = _("weights")
        default_permissions = ("view", "change")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.created:%Y-%m-%d %H:%M}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        Weights(**self.weights)  # nonsense raises here, and so never reaches a request
        super().save(*args, **kwargs)

    @classmethod
    def current(cls) -> Weights:
        newest = cls.objects.first()
        return Weights(**newest.weights) if newest else Weights()


class Experiment(models.Model):
    """An A/B test of two sets of weights. While it runs, they serve in place of the newest Tuning."""

    class Goal(models.TextChoices):
        CLICKED = "clicked", _("Learners who click a recommendation")
        ENROLLED = "enrolled", _("Learners who enrol after a recommendation")
        COMPLETED = "completed", _("Learners who complete a recommended course")

    name = models.CharField(_("name"), max_length=200)
    goal = models.CharField(_("decided by"), max_length=20, choices=Goal, default=Goal.ENROLLED)
    a = models.JSONField(_("weights A"))
    b = models.JSONField(_("weights B"))
    started = models.DateTimeField(_("started"), default=timezone.now)
    ended = models.DateTimeField(_("ended"), null=True, blank=True)
    tallies = models.JSONField(default=dict, editable=False)  # by arm and stage, how many learners got there

    class Meta:
        verbose_name = _("A/B test")
        verbose_name_plural = _("A/B tests")
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                models.Value(True), condition=models.Q(ended=None), name="recommender_one_running_test"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        for weights in (self.a, self.b):
            Weights(**weights)
        super().save(*args, **kwargs)


class Rule(models.Model):
    """An editorial rule. It applies to the courses that match all of course, tag and level that are set."""

    class Action(models.TextChoices):
        PIN = "pin", _("Pin")
        BOOST = "boost", _("Boost")
        BURY = "bury", _("Bury")
        BLOCK = "block", _("Block")

    action = models.CharField(_("action"), max_length=10, choices=Action)
    course = models.ForeignKey(
        "Course", models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("course")
    )
    tag = models.CharField(_("tag"), max_length=200, blank=True)
    level = models.CharField(_("level"), max_length=20, choices=choices(Level), blank=True)
    group = models.CharField(_("only for the group"), max_length=150, blank=True)  # a Django group's name
    starts = models.DateTimeField(_("starts"), null=True, blank=True)
    ends = models.DateTimeField(_("ends"), null=True, blank=True)
    note = models.CharField(_("note"), max_length=500, blank=True)

    class Meta:
        verbose_name = _("rule")
        verbose_name_plural = _("rules")

    def __str__(self) -> str:
        targets = ", ".join(str(target) for target in (self.course, self.tag, self.level) if target)
        return f"{self.get_action_display()}: {targets}"

    def clean(self) -> None:
        if not (self.course_id or self.tag or self.level):
            raise ValidationError(_("Choose a course, a tag or a level for the rule to apply to."))
        if self.starts and self.ends and self.ends <= self.starts:
            raise ValidationError({"ends": _("The end must be after the start.")})


class Link(models.Model):
    """One course before another."""

    class Kind(models.TextChoices):
        PATH = "path", _("Learning path: after the first, suggest the second")
        PREREQUISITE = "prerequisite", _("Prerequisite: the second needs the first")

    kind = models.CharField(_("kind"), max_length=20, choices=Kind, default=Kind.PATH)
    first = models.ForeignKey("Course", models.CASCADE, related_name="+", verbose_name=_("first course"))
    second = models.ForeignKey("Course", models.CASCADE, related_name="+", verbose_name=_("second course"))

    class Meta:
        verbose_name = _("path or prerequisite")
        verbose_name_plural = _("paths and prerequisites")
        constraints = [
            models.UniqueConstraint(fields=["kind", "first", "second"], name="recommender_one_link")
        ]

    def __str__(self) -> str:
        return f"{self.first} → {self.second}"

    def clean(self) -> None:
        if self.first_id and self.second_id:
            refuse_cycle([self.first], self.second, Link.objects.exclude(pk=self.pk))
