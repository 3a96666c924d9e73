"""Loads the samples or the user's files into the site, and then tells the recommender as any host would."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from lms_site.demo.catalog import course_ids, store_courses
from lms_site.demo.enrolments import Activity, sort_events, store_enrolments
from lms_site.demo.impressions import remove_impressions, simulate_impressions
from lms_site.demo.samples import SIMULATED_LEARNERS, remove_samples, sample_courses, sample_events
from lms_site.models import Course, DemoLoad
from recommender.records import CourseRecord, EventRecord
from recommender.sources.files import BadFile, Report, read_courses, read_events
from recommender.sources.files.events import EVENTS
from recommender.sources.files.export import write_csv

SAMPLES = "samples"


@dataclass
class Loader:
    say: Callable[[str], object]
    manage: Callable[..., object]  # runs a management command
    courses: Path | None = None
    events: Path | None = None
    columns: dict[str, str] = field(default_factory=dict)
    encoding: str = "utf-8"
    dates: str | None = None

    def load(self) -> None:
        """Does nothing for data that is already in, and starts again on a load that was interrupted."""
        if self.courses or self.events:
            self.load_files()
        elif not Course.objects.filter(is_sample=False).exists():
            self.load_samples()
        elif DemoLoad.objects.filter(is_finished=False).exists():
            raise CommandError(
                "The last load was interrupted. Run the demo with the same files to finish it."
            )

    def load_samples(self) -> None:
        load, _ = DemoLoad.objects.get_or_create(fingerprint=SAMPLES)
        if not load.is_finished:
            self.say("Loading the sample catalog and its simulated learners.")
            records = sample_courses(load.started_at)
            store_courses(records, is_sample=True)
            self.finish(load, sort_events(sample_events(records, load.started_at), course_ids()))
            self.say("Simulating their visits, for the dashboard.")
            simulate_impressions(SIMULATED_LEARNERS, load.started_at)

    def load_files(self) -> None:
        fingerprint = self.fingerprint()
        if DemoLoad.objects.filter(fingerprint=fingerprint, is_finished=True).exists():
            return
        if not self.courses and not Course.objects.exists():
            raise CommandError("There are no courses yet for these events. Add --courses FILE.")
        records, activity = self.read_files()  # both in full, so that a bad file stores nothing
        DemoLoad.objects.exclude(fingerprint=SAMPLES).delete()  # these files may overwrite earlier ones
        load = DemoLoad.objects.create(fingerprint=fingerprint)
        if records and Course.objects.filter(is_sample=True).exists():
            self.say("Removing the samples.")
            DemoLoad.objects.filter(fingerprint=SAMPLES).delete()
            remove_samples()
            remove_impressions()
        store_courses(records)
        self.finish(load, activity)

    def read_files(self) -> tuple[list[CourseRecord], Activity]:
        of_events = {name: header for name, header in self.columns.items() if name in EVENTS.names}
        of_courses = {
            name: header for name, header in self.columns.items() if name not in of_events or name == "active"
        }
        of_events.pop("active", None)  # both files may have it
        records = self.read(self.courses, read_courses, of_courses) if self.courses else []
        known = {record.key for record in records} | course_ids().keys()

        def read_activity(*arguments: Any) -> Activity:
            return sort_events(tqdm(read_events(*arguments), "Reading events", unit=" rows"), known)

        return records, self.read(self.events, read_activity, of_events) if self.events else Activity()

    def read(self, path: Path, reader: Callable[..., Any], columns: dict[str, str]) -> Any:
        report = Report()
        try:
            result = reader(path, columns, self.encoding, self.dates, report)
        except BadFile as error:
            raise CommandError(f"{path}: {error}") from None
        self.say("\n  ".join([f"Read {path}.", *report.lines]))
        return result

    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr((self.columns, self.encoding, self.dates)).encode())
        for path in (self.courses, self.events):
            if path:
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    def finish(self, load: DemoLoad, activity: Activity) -> None:
        store_enrolments(activity)
        self.manage("recommender_sync", "--restart")
        if activity.others:
            self.import_events(activity.others)
        self.say("Embedding and training. The first run on a machine downloads and prepares the encoder.")
        self.manage("recommender_train")
        load.is_finished = True
        load.save()

    def import_events(self, events: list[EventRecord]) -> None:
        rows = ((e.learner, e.course, e.kind, e.time and e.time.isoformat()) for e in events)
        with NamedTemporaryFile("w", suffix=".csv", encoding="utf-8", newline="") as file:
            write_csv(file, ["learner", "course", "kind", "time"], rows)
            file.flush()
            self.manage("recommender_import", "--verbosity=0", "events", file.name)
