"""Small changes are taken in by the request that meets them; snapshots and large ones, in the background."""

import logging
import threading
import time

from recommender.engine.request import Learner
from recommender.models import Course, Snapshot, snapshot_store
from recommender.models.database import connection
from recommender.models.entries import changed_courses, entry_of
from recommender.models.lookup import Version, look_up
from recommender.records import Source
from recommender.services import fallbacks
from recommender.services.fallbacks import Fallback
from recommender.services.guard import Unavailable, guarded
from recommender.services.serving.edition import Edition, build

logger = logging.getLogger(__name__)

FEW_CHANGES = 200
FIRST_LOAD_COURSES = 10_000  # a process's first request waits for this many to be read, and no more
FIRST_LOAD_SECONDS = 60
RETRY_SECONDS = 2

_edition: Edition | None = None
_loader: threading.Thread | None = None
_loader_lock = threading.Lock()


def current(learner: str | None = None) -> tuple[Edition, Learner]:
    """The up-to-date edition and the learner's profile, as a rule in one query. Raises Unavailable."""
    try:
        edition, profile = _current(learner)
    except Unavailable:
        fallbacks.note(Fallback.UNAVAILABLE)
        raise
    for fallback in edition.fallbacks:
        fallbacks.note(fallback)
    return edition, profile


def reload() -> Edition:
    """Load all that is new, however long it takes. For commands, and after choosing a snapshot."""
    global _edition
    _edition = edition = build(look_up(None, -1)[0])
    return edition


def _current(learner: str | None) -> tuple[Edition, Learner]:
    global _edition
    edition = _edition
    with guarded():
        version, profile = look_up(learner, edition.version.revision if edition else -1)
    if (
        edition is None
        or version.epoch != edition.version.epoch
        or version.revision < edition.version.revision
    ):
        _edition = None  # there was none, or it is of another database
        return _first_load(version), profile
    if version.revision != edition.version.revision:
        older, edition = edition, _catch_up(edition, version)
        if _edition is older:
            _edition = edition
    if version.snapshot != edition.version.snapshot or edition.courses_revision != version.revision:
        _load_in_background()
    return edition, profile


def _first_load(version: Version) -> Edition:
    with guarded(timeout=FIRST_LOAD_SECONDS):
        snapshot = Snapshot.objects.filter(pk=version.snapshot).first() if version.snapshot else None
        at_hand = snapshot.revision if snapshot and snapshot_store.is_local(snapshot) else -1
        if not Course.objects.filter(revision__gt=at_hand)[FIRST_LOAD_COURSES:].exists():
            return reload()
    _load_in_background()
    raise Unavailable("The recommender is loading its catalog.")


def _catch_up(edition: Edition, version: Version) -> Edition:
    with guarded():
        changed = changed_courses(edition.model, edition.courses_revision, limit=FEW_CHANGES + 1)
        if len(changed) > FEW_CHANGES:
            courses = Course.objects.filter(revision__gt=edition.courses_revision).values_list(
                "key", flat=True
            )
            return edition.withholding(
                version, courses.filter(active=False), courses.filter(source=Source.HOST)
            )
    return edition.with_changes(version, ((course.pk, entry_of(course)) for course in changed))


def _load_in_background() -> None:
    global _loader
    with _loader_lock:
        if _loader is None or not _loader.is_alive():
            _loader = threading.Thread(target=_load, name="recommender-loader", daemon=True)
            _loader.start()


def _load() -> None:
    global _edition
    try:
        edition = build(look_up(None, -1)[0])
        if _edition is None or _edition.version.epoch == edition.version.epoch:
            _edition = edition
    except Exception:
        logger.exception("The recommender could not load its snapshot and courses.")
        time.sleep(RETRY_SECONDS)
    finally:
        connection().close()
