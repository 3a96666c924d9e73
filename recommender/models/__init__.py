"""The plugin's tables. Learners and courses are text keys: no foreign key points at a host's table."""

from recommender.models.courses import Course, Embedding
from recommender.models.events import Erasure, Event
from recommender.models.fallbacks import FallbackCount
from recommender.models.impressions import DailyCount, DailyQuality, Impression, ShownCourse
from recommender.models.profiles import Profile
from recommender.models.snapshots import Snapshot, SnapshotPart
from recommender.models.state import State, Status
from recommender.models.statements import Statement
from recommender.models.steering import Experiment, Link, Rule, Tuning

__all__ = [
    "Course",
    "DailyCount",
    "DailyQuality",
    "Embedding",
    "Erasure",
    "Event",
    "Experiment",
    "FallbackCount",
    "Impression",
    "Link",
    "Profile",
    "Rule",
    "ShownCourse",
    "Snapshot",
    "SnapshotPart",
    "State",
    "Statement",
    "Status",
    "Tuning",
]
