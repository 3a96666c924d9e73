"""Who a list is for. Surfaces get one from `sources.host`, so that services need not know the host."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass

from recommender.engine.request import Access


@dataclass(frozen=True, slots=True)
class Viewer:
    key: str | None  # None for a visitor
    access: Access = lambda keys: {}
    groups: Callable[[], Collection[str]] = tuple
    audience: Callable[[], Hashable] = object  # equal for viewers who are shown the same courses
