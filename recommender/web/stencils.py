"""Django takes several milliseconds to render ten cards. So a template is rendered once for all that
seldom changes, and each request fills in the slots that are left."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.core.signals import setting_changed
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.autoreload import file_changed

MARK = "\0"  # no stored text can hold it
KEPT = 4_000

_caches: list[Any] = []


class Stencil:
    def __init__(self, template: str, context: dict[str, Any], *slots: str) -> None:
        marks = {slot: f"{MARK}{slot}{MARK}" for slot in slots}
        self.parts = render_to_string(f"recommender/widget/{template}", context | marks).split(MARK)

    def fill(self, **html: str) -> str:
        """The values are not escaped."""
        parts = self.parts.copy()
        parts[1::2] = [html[slot] for slot in parts[1::2]]
        return "".join(parts)


def kept(size: int = KEPT) -> Callable[[Callable[..., Any]], Any]:
    """An `lru_cache` that is emptied when a template may have changed."""

    def decorate(function: Callable[..., Any]) -> Any:
        _caches.append(lru_cache(size)(function))
        return _caches[-1]

    return decorate


@receiver([setting_changed, file_changed])
def _forget(**kwargs: Any) -> None:
    for cache in _caches:
        cache.cache_clear()
