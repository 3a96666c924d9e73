"""Keeps a list for as long as all that it was made from is the same, the host's answers included."""

import math
import time
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from recommender.engine.request import Access, Request
from recommender.engine.results import Recommendation
from recommender.services.shelves import Shelves

KEPT_LISTS = 500
LONGEST_KEPT = 50


class HasItems(Protocol):
    @property
    def items(self) -> Sequence[Recommendation]: ...


class Kept(NamedTuple):
    result: Any
    asked: list[str] | None
    answer: int  # a hash
    until: float = math.inf

    def holds(self, access: Access) -> bool:
        return time.monotonic() < self.until and (
            self.asked == [] or _digest(access(self.asked)) == self.answer
        )


def remembered[Result: HasItems](
    memory: dict[Any, Any],
    question: Hashable,
    request: Request,
    audience: Callable[[], Hashable],
    compute: Callable[[Request], Result],
    about: str = "",
) -> Result:
    learner = request.learner
    choices = (learner.personalised, learner.left_out, learner.topics, learner.goal, learner.goal_courses)
    setting = request.now, request.weights, request.wanted, request.rules
    key = question, learner.key, hash(learner.events), repr(choices), setting
    lists = memory.setdefault("lists", {})
    kept = lists.get(key)
    if kept and kept.holds(request.access):
        return kept.result

    def named_in(result: Result) -> set[str]:
        return {
            about,
            *(card.key for item in result.items for card in (item.course, item.reason.source) if card),
        }

    shelves: Shelves = memory.setdefault("shelves", Shelves())
    kept = None
    if shelf := shelves.recent(audience):
        with suppress(LookupError):  # the course that it is about may be newly visible
            result = compute(replace(request, access=shelf.access))
            if (answer := request.access(named := list(named_in(result)))) == shelf.access(named):
                kept = Kept(result, named, _digest(answer), shelf.until)
    if kept is None:
        witness = _Witness(request.access)
        result = compute(replace(request, access=witness))
        kept = Kept(result, *witness.check(named_in(result)))
        if witness.whole_answer is not None:
            shelves.note(audience, witness.whole_answer)
    if len(kept.result.items) <= LONGEST_KEPT:
        if len(lists) >= KEPT_LISTS:
            lists.clear()
        lists[key] = kept
    return kept.result


class _Witness:
    """Notes what the host was asked, and what it said."""

    def __init__(self, access: Access) -> None:
        self.access = access
        self.asked: set[str] = set()
        self.answer: dict[str, bool] = {}
        self.whole_answer: Mapping[str, bool] | None = None

    def __call__(self, keys: Collection[str] | None) -> Mapping[str, bool]:
        answer = self.access(keys)
        if keys is None:
            self.whole_answer = answer
        else:
            self.asked.update(keys)
            self.answer.update(answer)
        return answer

    def check(self, named: set[str]) -> tuple[list[str] | None, int]:
        """What to ask next time: the courses that the list names, and those that it had to leave out."""
        if self.whole_answer is not None:
            return None, _digest(self.whole_answer)
        keys = [key for key in self.asked if key in named or not self.answer.get(key)]
        return keys, _digest({key: self.answer[key] for key in keys if key in self.answer})


def _digest(answer: Mapping[str, bool]) -> int:
    return hash(frozenset(answer.items()))
