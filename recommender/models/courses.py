from dataclasses import fields

from django.db import models
from django.utils.translation import gettext_lazy as _
from pgvector.django import VectorField

from recommender.models.database import choices
from recommender.records import CourseRecord, Level, Source

RECORD_FIELDS = tuple(field.name for field in fields(CourseRecord))


class Course(models.Model):
    """The plugin's copy of a course. Write it through `services.courses`; it is retired, never deleted."""

    key = models.TextField(_("key"), unique=True)
    source = models.TextField(_("source"), choices=choices(Source), default=Source.FILE.value)
    title = models.TextField(_("title"))
    titles = models.JSONField(_("translated titles"), default=dict, blank=True)
    description = models.TextField(_("description"), blank=True)
    curriculum = models.TextField(_("curriculum"), blank=True)
    tags = models.JSONField(_("tags"), default=list, blank=True)
    level = models.TextField(_("level"), choices=choices(Level), blank=True)
    language = models.TextField(_("language"), blank=True)
    duration = models.FloatField(_("duration in hours"), null=True, blank=True)
    price = models.DecimalField(_("price"), max_digits=14, decimal_places=2, null=True, blank=True)
    url = models.TextField(_("address"), blank=True)
    image = models.TextField(_("image"), blank=True)
    group = models.TextField(_("group"), blank=True)
    prerequisites = models.JSONField(_("prerequisites"), default=list, blank=True)
    published = models.DateField(_("published"), null=True, blank=True)
    active = models.BooleanField(_("active"), default=True)
    was_active = models.BooleanField(default=False, db_default=False, editable=False)  # ever
    text_hash = models.TextField(editable=False)
    # State.revision at the last change to the course or its vector: processes fetch only what is newer.
    revision = models.BigIntegerField(default=0, db_index=True, editable=False)

    class Meta:
        verbose_name = _("course")
        verbose_name_plural = _("courses")

    def __str__(self) -> str:
        return self.title

    def record(self) -> CourseRecord:
        values = {name: getattr(self, name) for name in RECORD_FIELDS}
        values.update(tags=tuple(self.tags), prerequisites=tuple(self.prerequisites))
        return CourseRecord(**values)


class Embedding(models.Model):
    """A course's unit vector by one encoder. It is out of date while its hash differs from the course's."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="embeddings", db_index=False)
    model = models.TextField()
    vector = VectorField(null=True)  # no fixed width, so that two encoders can live side by side
    text_hash = models.TextField()
    error = models.TextField(blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["course", "model"], name="recommender_one_vector")]
        # They let the status be counted without reading the vectors.
        indexes = [
            models.Index(fields=["model", "course", "text_hash"], name="recommender_vector_hashes"),
            models.Index(fields=["model"], condition=~models.Q(error=""), name="recommender_vector_errors"),
        ]

    def __str__(self) -> str:
        return f"{self.course_id} by {self.model}"
