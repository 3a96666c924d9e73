"""Trains and evaluates on what is stored. SciPy is imported on use, which spares web processes."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from recommender.engine.arrays import Arrays
from recommender.engine.catalog import Catalog
from recommender.engine.indexing import fit_space, index
from recommender.engine.knowledge import blend_of
from recommender.engine.weights import FAMILIES, Weights
from recommender.models import State, Status, Tuning
from recommender.models.database import atomic
from recommender.models.entries import entries_since
from recommender.models.histories import all_histories
from recommender.models.snapshots import Snapshot
from recommender.services import snapshots
from recommender.services.embedding import trainable_model
from recommender.services.serving.edition import last_good_snapshot
from recommender.training.log import Log

Progress = Callable[[str], object]


class NoCourses(Exception):
    pass


def train(progress: Progress = lambda step: None) -> Snapshot:
    """Returns the newest snapshot: this one, unless a training that read later data finished first."""
    from recommender.training import train as training

    started, model = time.monotonic(), trainable_model()
    with atomic():
        revision = State.advance()
    catalog, log = _read(model, progress)
    current = blend_of(last_good_snapshot(State.current().snapshot_id)[1] or {})
    arrays, report = training.train(catalog, log, current, progress)
    report["seconds"] = round(time.monotonic() - started, 1)
    progress("Storing the snapshot")
    model = model if catalog["centre"].size > 1 else ""  # with no vector yet, later ones could not be placed
    return snapshots.publish(arrays, revision, model=model, report=report)


def evaluate(progress: Progress = lambda step: None, breakdown: bool = False) -> dict[str, Any]:
    """With the saved weights. `breakdown` adds rows with each family, diversity or exploration off."""
    from recommender.training import evaluate as evaluation

    weights = Tuning.current()
    result = evaluation.evaluate(
        *_read(trainable_model(), progress),
        {"product": weights} | (_with_one_off(weights) if breakdown else {}),
        progress,
    )
    rankers = {name: marks for name, marks in result["rankers"].items() if not name.startswith("without_")}
    Status.put("evaluation", **result | {"rankers": rankers})
    return result


def _with_one_off(weights: Weights) -> dict[str, Weights]:
    in_use = [name for name in FAMILIES if getattr(weights, name)]
    names = [*(in_use if len(in_use) > 1 else ()), "diversity", "exploration"]
    return {f"without_{name}": replace(weights, **{name: 0}) for name in names}


def _read(model: str, progress: Progress) -> tuple[Arrays, Log]:
    progress("Reading courses and events")
    entries = [entry for _, entry in entries_since(model, -1)]
    if not entries:
        raise NoCourses("There are no courses yet. Run recommender_sync or recommender_import first.")
    catalog = index(entries, fit_space(entries))
    return catalog, Log.of(Catalog(catalog), *all_histories())
