"""Runs one size in this process: `python -m benchmarks.run SIZE_OR_FOLDER [STAGE ...]`."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import django
from django.conf import settings

from lms_site.postgres import ensure_database


def main(size: str, *wanted: str) -> None:
    django.setup()
    ensure_database()
    from benchmarks import embedding, filling, lists, saves, web
    from benchmarks.simulated import SIZES

    scratch: Path = settings.DATA_DIR
    stages: dict[str, Callable[[], filling.Figures]] = {
        "fill": partial(filling.fill, SIZES.get(size) or Path(size), scratch),
        "train": filling.train,
        "export": partial(filling.export, scratch),
        "lists": lists.time_lists,
        "http": web.time_http,
        "admin": web.time_admin,
        "hosted": lists.time_hosted_lists,
        "saves": saves.time_saves,
    }
    if size not in SIZES or size == "small":  # simulated words are no test of an encoder
        samples = settings.BASE_DIR / "lms_site/demo/sample_courses.csv"
        stages["embed"] = partial(
            embedding.time_embedding, samples if size in SIZES else Path(size, "courses.csv")
        )
    results = scratch / "figures.json"
    figures = json.loads(results.read_text()) if results.exists() else {}
    for name, stage in stages.items():
        is_done = {"fill": "events", "train": "train"}.get(name) in figures
        if name in wanted or not (wanted or is_done):
            print(f"{Path(size).name}: {name}", file=sys.stderr)
            figures |= stage()
            results.write_text(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
