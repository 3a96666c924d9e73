"""What one method of an endpoint takes, gives and needs. Both the view and the schema go by it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rest_framework.serializers import Serializer

from recommender import limits
from recommender.api.fields import Key


class Audience(Enum):
    ANYONE = auto()
    LEARNER = auto()  # and a service, which may name any learner
    SERVICE = auto()


class ForLearner(Serializer):
    learner = Key(
        required=False, help_text="Act for this learner. Another's key needs the service permission."
    )


@dataclass(frozen=True)
class Operation:
    name: str
    summary: str
    answer: Any  # a serializer, which describes it and takes no part in making it
    audience: Audience = Audience.LEARNER
    query: Sequence[type[Serializer]] = ()
    body: type[Serializer] | None = None
    body_bytes: int = limits.SMALL_BODY_BYTES
    refusals: Sequence[int] = ()  # besides those that go with the audience, the query and the body

    def __call__[Method: Callable[..., Any]](self, method: Method) -> Method:
        vars(method)["operation"] = self
        return method
