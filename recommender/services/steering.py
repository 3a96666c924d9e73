"""Hands the admins' decisions to every process, through the row that each request reads anyway."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.db.models.signals import post_delete, post_save

from recommender.models import Experiment, Link, Rule, State, Tuning
from recommender.models.database import atomic


def connect() -> None:
    for model in (Tuning, Experiment, Rule, Link):
        post_save.connect(publish_steering, model)
        post_delete.connect(publish_steering, model)


def publish_steering(**signal: Any) -> None:
    """Store the input of `engine.steering.Steering`. Call it after an update() or bulk_create() too."""
    with atomic():
        State.advance()
        State.objects.update(
            steering={
                "weights": asdict(Tuning.current()),
                "experiment": Experiment.objects.filter(ended=None).values("id", "a", "b").first(),
                "rules": [_rule(rule) for rule in Rule.objects.select_related("course").order_by("pk")],
                "links": list(Link.objects.order_by("pk").values_list("kind", "first__key", "second__key")),
            }
        )


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.pk,
        "action": rule.action,
        "course": rule.course.key if rule.course else "",
        "tag": rule.tag,
        "level": rule.level,
        "group": rule.group,
        "starts": _seconds(rule.starts),
        "ends": _seconds(rule.ends),
    }


def _seconds(time: datetime | None) -> float | None:
    return time.timestamp() if time else None
