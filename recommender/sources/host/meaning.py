"""What event a row stands for, by the `kind`, `kinds` and `time` of one `Events`."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from recommender.host import Events
from recommender.records import Kind
from recommender.sources.cleaning.times import to_time
from recommender.sources.host.declared import about, getter
from recommender.sources.host.paths import Mistake

KINDS: dict[object, Kind] = {kind.value: kind for kind in Kind}
KIND_NAMES = ", ".join(Kind)
# The row's being there shows these. For any other kind, an empty `completed_at` means "not yet".
TIMELESS = (Kind.ENROLLED, Kind.ASSIGNED)


class Meaning:
    def __init__(self, rows: QuerySet[Any], declared: Events) -> None:
        self.kinds = declared.kinds
        with about("kinds"):
            for kind in (self.kinds or {}).values():
                if kind not in KINDS:
                    raise Mistake(f"{kind!r} is not a kind of event.", f"Use one of {KIND_NAMES}.")
        self.fixed = KINDS.get(declared.kind) if self.kinds is None else None
        self.has_time = declared.time is not None
        self.needs_time = self.has_time and self.fixed not in (None, *TIMELESS)
        self.getters = []
        if not self.fixed:
            with about(f"kind (one of {KIND_NAMES}, or a path)"):
                self.getters.append(getter(rows, declared.kind))
        if declared.time is not None:
            with about("time"):
                self.getters.append(getter(rows, declared.time))

    def of(self, values: Iterator[Any]) -> tuple[Kind, datetime | None] | None:
        """Takes one value for each of its getters."""
        kind = self.fixed or self.kind_of(next(values))
        time = next(values) if self.has_time else None
        if kind and (time or not self.needs_time):
            return kind, moment(time) if time else None
        return None

    def kind_of(self, status: object) -> Kind | None:
        name = status if self.kinds is None else self.kinds.get(status)
        if name and name not in KINDS:
            raise Mistake(
                f"The status {name!r} is not one of {KIND_NAMES}.",
                f'Say what each status means, as in kinds={{{name!r}: "enrolled"}}.',
            )
        return KINDS.get(name)


def moment(value: object) -> datetime:
    time = value if isinstance(value, datetime) else to_time(value)
    return time if time.tzinfo else timezone.make_aware(time, timezone.get_default_timezone())
