"""A small site on SQLite: text keys, a bare many-to-many for enrolments, and courses with dates."""

import uuid

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import models


class Member(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    handle = models.CharField(max_length=100, unique=True)
    USERNAME_FIELD = "handle"


class Topic(models.Model):
    name = models.TextField()


class Workshop(models.Model):
    code = models.CharField(max_length=100, unique=True)
    title = models.TextField()
    opens = models.DateField(null=True)
    topics = models.ManyToManyField(Topic, through="Topicality")
    members = models.ManyToManyField(Member, related_name="workshops")


class Topicality(models.Model):
    workshop = models.ForeignKey(Workshop, models.CASCADE)
    topic = models.ForeignKey(Topic, models.CASCADE)


class Certificate(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, to_field="handle")
    workshop_code = models.TextField()
    awarded = models.DateField(null=True)
