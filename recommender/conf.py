"""The RECOMMENDER setting and its defaults."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.signals import setting_changed
from django.dispatch import receiver


@dataclass(frozen=True)
class Config:
    HOST: str | None = None
    DATABASE: str = "default"
    DATABASE_TIMEOUT: float = 0.6
    MODEL: str = "ibm-granite/granite-embedding-107m-multilingual"  # empty for none
    EMBEDDING_QUEUE: str | None = None
    CACHE_DIR: str | None = None
    TRAIN_EVERY_HOURS: float = 24
    RECONCILE_EVERY_MINUTES: float = 15
    IMPRESSION_DAYS: int = 90
    ALLOWED_ORIGINS: Sequence[str] = ()
    EMBED_SECRET: str | None = None
    LEARNER_RATE: str | None = "600/min"
    SERVICE_RATE: str | None = "60000/min"


@cache
def config() -> Config:
    given = getattr(settings, "RECOMMENDER", {})
    known = [field.name for field in fields(Config)]
    for key in given:
        if key not in known:
            likely = get_close_matches(str(key).upper(), known, n=1) or known
            raise ImproperlyConfigured(f"RECOMMENDER has an unknown key {key!r}. Use {', '.join(likely)}.")
    return Config(**given)


def cache_dir() -> Path:
    """A folder of this machine and user, made on demand, for files that can be built again."""
    default = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "django-course-recommender")
    folder = Path(config().CACHE_DIR or default).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


@receiver(setting_changed)
def _forget(setting: str, **kwargs: Any) -> None:
    if setting == "RECOMMENDER":
        config.cache_clear()
