from django.db import models
from pgvector.django import VectorField

WIDTH = 384


class PlainCourse(models.Model):
    """The plain recipe's table."""

    key = models.TextField(unique=True)
    title = models.TextField()
    url = models.TextField()
    vector = VectorField(dimensions=WIDTH)

    def __str__(self) -> str:
        return self.title
