"""Keeps a list for as long as all that it was made from is the same, the host's answers included."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, TypeVar

from recommender.engine.request import Access, Request
from recommender.engine.results import Recommendation

KEPT_LISTS = 500
LONGEST_KEPT = 50


class HasItems(Protocol):
    @property
    def items(self) -> Sequence[Recommendation]: ...


Result = TypeVar("Result", bound=HasItems)


class Kept(NamedTuple):
    result: Any
    asked: list[str] | None
    answer: int  # a hash


def remembered(
    memory: dict[Any, Any],
    question: Hashable,
    request: Request,
    compute: Callable[[Request], Result],
    about: str = "",
) -> Result:
    learner = request.learner
    choices = (learner.personalised, learner.left_out, learner.topics, learner.goal, learner.goal_courses)
    key = (
        learner.key,
        hash(learner.events),
        repr(choices),
        request.now,
        request.weights,
        request.wanted,
        request.rules,
    )
    lists = memory.setdefault("lists", {})
    kept = lists.get((question, key))
    if kept and (kept.asked == [] or _digest(request.access(kept.asked)) == kept.answer):
        return kept.result

    witness = _Witness(request.access)
    result = compute(replace(request, access=witness))
    if len(result.items) <= LONGEST_KEPT:
        if len(lists) >= KEPT_LISTS:
            lists.clear()
        named = [card.key for item in result.items for card in (item.course, item.reason.source) if card]
        lists[question, key] = Kept(result, *witness.check({about, *named}))
    return result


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
