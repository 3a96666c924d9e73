"""The LMS's own tables. They know nothing of the recommender."""

from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


class Tag(models.Model):
    name = models.CharField(unique=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class CourseQuerySet(models.QuerySet["Course"]):
    def published(self) -> Self:
        return self.filter(is_published=True)


class Course(models.Model):
    class Level(models.TextChoices):
        BEGINNER = "beginner"
        INTERMEDIATE = "intermediate"
        ADVANCED = "advanced"
        ALL = "all", "All levels"

    title = models.CharField()
    key = models.CharField(unique=True, help_text="The course's lasting identifier.")
    description = models.TextField(blank=True)
    tags = models.ManyToManyField(Tag, blank=True, related_name="courses")
    level = models.CharField(choices=Level, blank=True)
    language = models.CharField(max_length=8, blank=True, default="en", help_text="A code such as en or es.")
    duration = models.FloatField(null=True, blank=True, help_text="In hours.")
    price = models.DecimalField(max_digits=14, decimal_places=2, null=True, blank=True)
    group = models.CharField(blank=True, help_text="Shared by the runs or translations of one course.")
    prerequisites = models.ManyToManyField("self", symmetrical=False, blank=True)
    published_on = models.DateField(null=True, blank=True, default=timezone.localdate)
    is_published = models.BooleanField("published", default=True)
    enrolment_open = models.BooleanField(default=True)
    is_sample = models.BooleanField("sample", default=False, editable=False)

    objects = CourseQuerySet.as_manager()

    class Meta:
        ordering = ["title", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.pk])


class Lesson(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="lessons")
    title = models.CharField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class Enrolment(models.Model):
    class Status(models.TextChoices):
        ENROLLED = "enrolled", "In progress"
        COMPLETED = "completed"
        LEFT = "left"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="enrolments")
    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    status = models.CharField(choices=Status, default=Status.ENROLLED)
    enrolled_at = models.DateTimeField(null=True, blank=True, default=timezone.now)
    completed_at = models.DateTimeField(null=True, blank=True)
    left_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "course"], name="one_enrolment_per_course")]

    def __str__(self) -> str:
        return f"{self.user} in {self.course}"


class DemoLoad(models.Model):
    """Data that `manage.py demo` has loaded, so that the next run need not."""

    fingerprint = models.CharField(unique=True)
    started_at = models.DateTimeField(default=timezone.now)
    is_finished = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.fingerprint
