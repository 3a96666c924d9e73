"""What a viewer who may see a small part of a large catalog was shown a moment ago.

Asking the host for thousands of keys costs several times as much as a list. So a recent answer chooses the
candidates, and the host is asked again only about the courses that the list names. A course that was
hidden since is thus never shown, and one that became visible waits for SECONDS at most.
"""

import time
from collections.abc import Callable, Collection, Hashable, Mapping
from typing import NamedTuple

from recommender.engine.request import Reused

SECONDS = 20
FEWEST_KEYS, MOST_KEYS = 500, 100_000  # in one answer; in all


class Shelf(NamedTuple):
    answer: Reused
    until: float

    def access(self, keys: Collection[str] | None) -> Mapping[str, bool]:
        answer = self.answer
        return answer if keys is None else {key: answer[key] for key in keys if key in answer}


class Shelves:
    def __init__(self) -> None:
        self.by_audience: dict[Hashable, Shelf] = {}

    def recent(self, audience: Callable[[], Hashable]) -> Shelf | None:
        shelf = self.by_audience.get(audience()) if self.by_audience else None
        if shelf and shelf.until < time.monotonic():
            self.by_audience = self._unexpired()
            return None
        return shelf

    def note(self, audience: Callable[[], Hashable], answer: Mapping[str, bool]) -> None:
        if len(answer) < FEWEST_KEYS and not self.by_audience:
            return
        shelves, name = self._unexpired(), audience()
        shelves.pop(name, None)
        if FEWEST_KEYS <= len(answer) <= MOST_KEYS - sum(len(shelf.answer) for shelf in shelves.values()):
            shelves[name] = Shelf(Reused(answer), time.monotonic() + SECONDS)
        self.by_audience = shelves

    def _unexpired(self) -> dict[Hashable, Shelf]:
        return {name: shelf for name, shelf in self.by_audience.items() if shelf.until > time.monotonic()}
