"""Fills a benchmark's database through the commands, which times them too."""

import csv
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path

import psutil
from django.contrib.auth.models import User
from django.db import connection, transaction
from rest_framework.authtoken.models import Token

from benchmarks.models import PlainCourse
from benchmarks.simulated import Simulation
from recommender.conf import config
from recommender.engine.arrays import Array
from recommender.models import Course, Event, Profile
from recommender.services.embedding import embed_pending

USERS = 4_000
PLAIN_EVENTS = 100_000
HNSW_FROM = 1_000  # courses; below this an exact search is faster
Figures = dict[str, float]


def manage(*arguments: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a command, start-up included."""
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "manage.py", *map(str, arguments), "--verbosity=0"]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    # The kernel's own peak would include this process's, from before the exec.
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"{arguments[0]} failed.")
    return time.perf_counter() - started, peak / 2**20


def fill(source: Simulation | Path, scratch: Path) -> Figures:
    manage("migrate", "--run-syncdb", "--skip-checks")
    folder = source if isinstance(source, Path) else scratch
    if isinstance(source, Simulation):
        source.write_courses(folder / "courses.csv")
        source.write_events(folder / "events.csv")
    manage("recommender_import", "courses", folder / "courses.csv")
    if isinstance(source, Simulation):
        store_vectors(source.vectors())
    else:
        embed_pending()
    plain_rate = plain_import(folder / "events.csv")
    start_up, _ = manage("check")
    seconds, megabytes = manage("recommender_import", "events", folder / "events.csv")
    fill_plain_table()
    add_users()
    events = Event.objects.count()
    return {
        "courses": Course.objects.count(),
        "learners": Profile.objects.count(),
        "events": events,
        "import": events / (seconds - start_up),
        "import_plain": plain_rate,
        "import_memory": megabytes,
    }


def store_vectors(vectors: Array) -> None:
    courses = list(Course.objects.order_by("pk").values_list("pk", "text_hash"))
    columns = "course_id, text_hash, model, error, vector"
    with (
        connection.cursor() as cursor,
        cursor.copy(f"COPY recommender_embedding ({columns}) FROM STDIN") as copy,
    ):
        for course, vector in zip(courses, vectors, strict=True):
            copy.write_row((*course, config().MODEL, "", str(vector.round(5).tolist())))


def plain_import(path: Path) -> float:
    """Events a second by `bulk_create`, into the same table while it is still empty."""

    def events() -> Iterator[Event]:
        for number, row in enumerate(islice(csv.DictReader(file), PLAIN_EVENTS)):
            when = datetime.fromisoformat(row["time"]) if row.get("time") else None
            yield Event(**row | {"time": when}, source="file", identity=number.to_bytes(12))

    started = time.perf_counter()
    with path.open(newline="") as file, transaction.atomic():
        stored = len(Event.objects.bulk_create(events(), batch_size=2_000))
    seconds = time.perf_counter() - started
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE recommender_event")
    return stored / seconds


def fill_plain_table() -> None:
    with connection.cursor() as cursor:
        cursor.execute("""INSERT INTO benchmarks_plaincourse (key, title, url, vector)
            SELECT key, title, url, vector FROM recommender_course AS course
            JOIN recommender_embedding ON course_id = course.id WHERE vector IS NOT NULL""")
        if PlainCourse.objects.count() > HNSW_FROM:
            cursor.execute("SET maintenance_work_mem = '1GB'; SET max_parallel_maintenance_workers = 0")
            cursor.execute("CREATE INDEX ON benchmarks_plaincourse USING hnsw (vector vector_cosine_ops)")


def add_users() -> None:
    keys = Profile.objects.extra(select={"lot": "md5(learner)"}, order_by=["lot"])[:USERS]
    users = User.objects.bulk_create(User(username=profile.learner) for profile in keys.only("learner"))
    Token.objects.bulk_create(Token(user=user, key=Token.generate_key()) for user in users)


def train() -> Figures:
    seconds, megabytes = manage("recommender_train")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    return {"train": seconds, "train_memory": megabytes}


def export(scratch: Path) -> Figures:
    keys = list(Profile.objects.values_list("learner", flat=True)[:10_000])
    (scratch / "learners.csv").write_text("\n".join(["learner", *keys]))
    seconds, _ = manage(
        "recommender_recommend", "--learners", scratch / "learners.csv", "--output", scratch / "out"
    )
    return {"export": len(keys) / seconds}
