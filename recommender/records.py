"""Courses and events as every source hands them over: clean, and free of Django."""

import hashlib
import json
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """What a learner did. Profiles store a kind's position, so new kinds go at the end."""

    VIEWED = "viewed"
    ENROLLED = "enrolled"
    COMPLETED = "completed"
    DROPPED = "dropped"
    DISMISSED = "dismissed"
    RESTORED = "restored"  # undoes a dismissal
    ASSIGNED = "assigned"  # a mandatory enrolment: no sign of interest or popularity


class Level(StrEnum):
    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    ADVANCED = "advanced"
    ALL = "all"


class Source(StrEnum):
    HOST = "host"
    FILE = "file"
    API = "api"
    XAPI = "xapi"
    WIDGET = "widget"


@dataclass(frozen=True, slots=True)
class CourseRecord:
    key: str
    title: str
    titles: dict[str, str] = field(default_factory=dict)  # translations, by language code
    description: str = ""  # plain text, as is the curriculum
    curriculum: str = ""
    tags: tuple[str, ...] = ()
    level: str = ""  # a Level, or empty
    language: str = ""  # a lower-case ISO 639 code, or empty
    duration: float | None = None  # hours
    price: Decimal | None = None
    url: str = ""  # http(s) or relative, as is the image
    image: str = ""
    group: str = ""  # shared by the runs or translations of one course
    prerequisites: tuple[str, ...] = ()
    published: date | None = None
    active: bool = True

    def text_hash(self) -> str:
        """Changes when the course needs embedding again."""
        text = [self.title, self.description, self.curriculum, self.tags, self.level, self.language]
        return hashlib.sha256(json.dumps(text).encode()).hexdigest()[:32]


class EventRecord(NamedTuple):
    learner: str
    course: str
    kind: Kind
    time: datetime | None = None  # aware
    uid: str = ""  # the sender's id; without one, course, kind and time identify the event
