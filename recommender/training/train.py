"""Events in, a snapshot's arrays out. The same input gives the same output."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from recommender.engine.arrays import Arrays
from recommender.engine.knowledge import Knowledge
from recommender.engine.steering import Steering
from recommender.training.blending import fit_blend
from recommender.training.examples import Example, examples
from recommender.training.likeness import nearest_by_text
from recommender.training.log import Contacts, Log
from recommender.training.metrics import estimate, gain, served
from recommender.training.order import is_ordered
from recommender.training.popularity import popularity
from recommender.training.sequence import fit_sequence
from recommender.training.splits import Question, Split, splits
from recommender.training.ties import neighbours

HELD_SHARE, MOST_SPLITS = 0.15, 4
EXAMPLES, FEWEST_EXAMPLES, EXAMPLES_PER_LEARNER = 20_000, 30, 50
COLD_EXAMPLES = 0.05  # the share that have no history
JUDGES = 10  # one learner in this many never supplies an example, so that any two blends can be judged fairly
CHECKS, CHECKS_PER_LEARNER = 1_000, 5
ERROR_BAR = 2  # standard errors

Progress = Callable[[str], object]


class Trained(NamedTuple):
    arrays: Arrays
    report: dict[str, Any]


@threadpool_limits.wrap(1, "blas")  # as in `engine.threads`, but SciPy brings a BLAS of its own
def train(index: Arrays, log: Log, current_blend: Arrays, progress: Progress = lambda step: None) -> Trained:
    """`index` is the catalog's arrays. `current_blend` is empty while the defaults serve."""
    progress("Finding similar courses")
    nearest, ordered = nearest_by_text(index), is_ordered(log.contacts)
    found: list[Example] = []
    trials: list[tuple[Knowledge, list[Question]]] = []
    sequence: Arrays = {}
    for number, split in enumerate(splits(log, ordered, HELD_SHARE, MOST_SPLITS), 1):
        progress(f"Learning from held-out events, round {number}")
        known = log.where(split.known).contacts
        signals = _signals(known, nearest, ordered) | (fitted := fit_sequence(known, log.courses, ordered))
        sequence = sequence or fitted
        knowledge = split.knowledge(index | signals)
        lessons, checks = _questions(split, ordered, EXAMPLES - len(found))
        found += examples(knowledge, lessons)
        trials.append((knowledge, checks))
        if len(found) >= EXAMPLES / 2:
            break

    blend: Arrays = {}
    check, origin = None, "default"
    if len(found) >= FEWEST_EXAMPLES:
        progress("Fitting the blend")
        with threadpool_limits(1, "blas"):  # on a busy machine, each small product waits for every thread
            new_blend = fit_blend(found)
        check = _compare(new_blend, current_blend, trials)
        if check is None or check["new"] >= check["current"] - ERROR_BAR * check["error"]:
            blend, origin = new_blend, "learned"
        elif current_blend:
            blend, origin = current_blend, "kept"
    del found, trials

    progress("Fitting the signals to all events")
    signals = _signals(log.contacts, nearest, ordered) | fit_sequence(
        log.contacts, log.courses, ordered, sequence
    )
    report = {
        "courses": int(index["facts"]["active"].sum()),
        "learners": len(np.unique(log.learners)),
        "events": len(log.entries),
        "ordered": ordered,
        "blend": origin,
        "check": check,
    }
    return Trained(index | signals | blend, report)


def _signals(contacts: Contacts, nearest: csr_array, ordered: bool) -> Arrays:
    counted = popularity(contacts, nearest.shape[0]) if len(contacts) else {}
    return counted | neighbours(contacts, nearest, ordered) | {"ordered": np.array(ordered)}


def _questions(split: Split, ordered: bool, most: int) -> tuple[list[Question], list[Question]]:
    """Those to learn from, and those to check on."""
    held, log = split.held, split.log
    judges, warm = log.lots[log.contacts.learners[held]] % JUDGES == 0, split.have_history(ordered)
    lessons = split.sample(held[~judges & warm], int(most * (1 - COLD_EXAMPLES)), EXAMPLES_PER_LEARNER)
    cold = split.sample(held[~judges & ~warm], int(len(lessons) * COLD_EXAMPLES), 1)
    checks = split.sample(held[judges], CHECKS, CHECKS_PER_LEARNER)
    return split.questions([*lessons, *cold], ordered), split.questions(checks, ordered)


def _compare(
    new: Arrays, current: Arrays, trials: list[tuple[Knowledge, list[Question]]]
) -> dict[str, float] | None:
    """The nDCG of each blend's lists, and the standard error of the difference."""
    gains: tuple[list[float], list[float]] = [], []
    for knowledge, questions in trials:
        steering = Steering(knowledge, {})
        for blend, gained in zip((new, current), gains, strict=True):
            knowledge.blend = blend
            gained += [gain(served(knowledge, steering, question), question.answer) for question in questions]
    learners = np.array([question.learner for _, questions in trials for question in questions], int)
    error = estimate(np.subtract(*gains), learners)["error"]
    if error is None:
        return None
    means = (estimate(np.array(gained), learners)["value"] or 0.0 for gained in gains)
    return dict(zip(("new", "current"), means, strict=True)) | {"error": error, "questions": len(learners)}
