"""A company's LMS: UUID keys, JSON titles, runs, nested lessons, profiles and enrolments with a status."""

import uuid

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import models


class Account(AbstractBaseUser):
    email = models.EmailField(unique=True)
    name = models.TextField(blank=True)
    USERNAME_FIELD = "email"


class Organisation(models.Model):
    pass


class Student(models.Model):
    account = models.OneToOneField(Account, models.CASCADE)
    organisation = models.ForeignKey(Organisation, models.CASCADE, null=True)


class Subject(models.Model):
    name = models.TextField()


class Programme(models.Model):
    pass


class Run(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    programme = models.ForeignKey(Programme, models.CASCADE, null=True)
    names = models.JSONField(default=dict)
    about = models.TextField(blank=True)
    subjects = models.ManyToManyField(Subject)
    teacher = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="teaches")
    grade = models.IntegerField(choices=[(1, "Introductory"), (3, "Expert")], null=True)
    extras = models.JSONField(default=dict)
    cover = models.FileField(blank=True)
    needs = models.ManyToManyField("self", symmetrical=False)
    released = models.DateTimeField(null=True)
    owner = models.ForeignKey(Organisation, models.CASCADE, null=True)
    invited = models.ManyToManyField(Account)
    seats = models.IntegerField(default=10)

    def get_absolute_url(self):
        return f"/runs/{self.pk}/"


class Module(models.Model):
    run = models.ForeignKey(Run, models.CASCADE)


class Lesson(models.Model):
    module = models.ForeignKey(Module, models.CASCADE, related_name="lessons")
    title = models.TextField()


class Registration(models.Model):
    student = models.ForeignKey(Student, models.CASCADE)
    run = models.ForeignKey(Run, models.CASCADE)
    status = models.TextField(default="active")
    mandatory = models.BooleanField(default=False)
    changed = models.DateTimeField(null=True)
