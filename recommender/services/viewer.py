"""Who a list is for. Surfaces get one from `sources.host`, so that services need not know the host."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

Access = Callable[[Collection[str] | None], Mapping[str, bool]]


@dataclass(frozen=True, slots=True)
class Viewer:
    key: str | None  # None for a visitor
    # Of these host courses (None: of all), the ones that may be seen, each with whether it is open.
    access: Access = lambda keys: {}
    groups: Callable[[], Collection[str]] = tuple
