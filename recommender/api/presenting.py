"""Courses and reasons as JSON. The serializers only describe it: they would cost more than the ranking."""

from datetime import UTC, datetime
from typing import Any
from urllib.parse import urljoin

from rest_framework import serializers

from recommender import wording
from recommender.api.fields import OneOf
from recommender.engine.results import SHARES, Card, Reason, Recommendation, Why
from recommender.records import Kind, Level


class CourseName(serializers.Serializer):
    key = serializers.CharField()
    title = serializers.CharField(help_text="In the request's language, if the course has a title in it.")
    url = serializers.CharField(allow_null=True, help_text="Absolute.")


class Course(CourseName):
    summary = serializers.CharField(help_text="The start of the description, as plain text.")
    image = serializers.CharField(allow_null=True, help_text="Absolute.")
    tags = serializers.ListField(child=serializers.CharField())
    level = OneOf(Level, allow_null=True)
    language = serializers.CharField(allow_null=True)
    duration = serializers.FloatField(allow_null=True, help_text="In hours.")
    price = serializers.CharField(allow_null=True, help_text="A decimal number, such as `19.90`.")


class Explanation(serializers.Serializer):
    kind = OneOf(Why)
    text = serializers.CharField(help_text="The whole reason as plain text, in the request's language.")
    course = CourseName(allow_null=True, help_text="The course that it refers to.")
    action = OneOf(Kind, allow_null=True, help_text="What the learner did with that course.")
    time = serializers.DateTimeField(allow_null=True, help_text="When they did it.")
    topics = serializers.ListField(child=serializers.CharField())


class Recommended(serializers.Serializer):
    course = Course()
    reason = Explanation()
    editorial = serializers.BooleanField(help_text="An editor's pick, to be labelled as one.")
    score = serializers.FloatField(help_text="Variety and editors move courses, so do not sort by it.")
    shares = serializers.DictField(
        child=serializers.FloatField(), help_text=f"The parts of the score: {', '.join(SHARES)}."
    )


def recommended(item: Recommendation, origin: str) -> dict[str, Any]:
    return {
        "course": course(item.course, origin),
        "reason": explanation(item.reason, origin),
        "editorial": item.editorial,
        "score": item.score,
        "shares": item.shares,
    }


def course_name(card: Card, origin: str) -> dict[str, Any]:
    return {"key": card.key, "title": wording.title_of(card), "url": absolute(card.url, origin)}


def course(card: Card, origin: str) -> dict[str, Any]:
    return course_name(card, origin) | {
        "summary": card.summary,
        "image": absolute(card.image, origin),
        "tags": card.tags,
        "level": card.level or None,
        "language": card.language or None,
        "duration": card.duration,
        "price": card.price,
    }


def explanation(reason: Reason, origin: str) -> dict[str, Any]:
    return {
        "kind": reason.kind,
        "text": wording.sentence(reason),
        "course": reason.source and course_name(reason.source, origin),
        "action": reason.action,
        "time": moment(reason.when),
        "topics": reason.topics,
    }


def moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(int(seconds), UTC)


def absolute(url: str, origin: str) -> str | None:
    """An app has no page for a relative address to start from."""
    if not url or url.startswith(("https://", "http://")):
        return url or None
    return origin + url if url[0] == "/" and url[1:2] != "/" else urljoin(origin, url)
