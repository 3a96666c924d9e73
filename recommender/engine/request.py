"""What is asked of the ranking, and for whom."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from recommender.engine.arrays import Array
from recommender.engine.weights import Weights

# Of these host courses (None: of all), the ones that may be seen, each with whether it is open.
Access = Callable[[Collection[str] | None], Mapping[str, bool]]


class Reused(dict[str, bool]):
    """A long answer that serves many requests on one catalog, and so keeps the rows of its keys."""

    rows: Array | None = None


@dataclass(frozen=True, slots=True)
class Learner:
    key: str = ""
    events: bytes = b""  # `history.ENTRY` items, in any order
    personalised: bool = True
    left_out: Sequence[str] = ()
    topics: Mapping[str, Sequence[str]] = field(default_factory=dict)
    goal: str = ""
    goal_courses: Sequence[str] | None = None


@dataclass(frozen=True, slots=True)
class Wanted:
    """A client's filters. A course passes one if it has any of its values; an unknown amount never passes."""

    languages: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    min_duration: float | None = None
    max_duration: float | None = None
    min_price: float | None = None
    max_price: float | None = None


ANYTHING = Wanted()


@dataclass(frozen=True, slots=True)
class Request:
    learner: Learner
    now: float  # seconds since 1970
    weights: Weights = field(default_factory=Weights)
    wanted: Wanted = ANYTHING
    access: Access = lambda keys: {}
    rules: tuple[int, ...] = ()  # the ids of the rules in force for this learner now
    exhaustive: bool = False  # score every course, to measure what choosing candidates loses
