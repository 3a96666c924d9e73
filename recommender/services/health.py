"""What the background processes last said of themselves."""

from datetime import datetime

from recommender.models import Status

TICK = "tick"  # the periodic task ran
EMBEDDER = "embedder"  # a worker on the embedding queue ran


def beat(name: str) -> None:
    Status.put(f"seen:{name}")


def last_seen(name: str) -> datetime | None:
    status = Status.read(f"seen:{name}")
    return status.updated if status else None
