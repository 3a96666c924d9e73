"""The site that docs/install.md describes, before it has heard of the recommender."""

from django.contrib.auth.models import User
from django.db import models


class Course(models.Model):
    title = models.CharField(max_length=200)
    overview = models.TextField(blank=True)
    is_published = models.BooleanField(default=True)
    students = models.ManyToManyField(User)

    def get_absolute_url(self):
        return f"/courses/{self.pk}/"


class Module(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="modules")
    title = models.CharField(max_length=200)
