"""Trains on the earlier events, and asks about the later ones through the same `rank()` as a request."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from recommender.engine.arrays import Arrays
from recommender.engine.knowledge import Knowledge
from recommender.engine.steering import Steering
from recommender.engine.weights import Weights
from recommender.training.baselines import BASELINES, baseline_list
from recommender.training.log import Log
from recommender.training.metrics import Estimate, K, estimate, gain, served
from recommender.training.order import is_ordered
from recommender.training.splits import Question, splits
from recommender.training.train import Progress, train

HELD_SHARE = 0.2
QUESTIONS, QUESTIONS_PER_LEARNER = 4_000, 5
FEWEST_LEARNERS = 10
SHORT_HISTORY = 2


class TooFewEvents(Exception):
    pass


def evaluate(
    index: Arrays, log: Log, settings: Mapping[str, Weights], progress: Progress = lambda step: None
) -> dict[str, Any]:
    """A row for each of the named settings, and one for each baseline."""
    kind, knowledge, questions = set_exam(index, log, progress)
    steering, rankers = Steering(knowledge, {}), {}
    for name, weights in settings.items():
        progress(f"Asking {len(questions)} questions: {name}")
        asked = (
            question._replace(request=replace(question.request, weights=weights)) for question in questions
        )
        rankers[name] = marks(knowledge, questions, [served(knowledge, steering, one) for one in asked])
    for name, scorer in BASELINES.items():
        if name != "embeddings" or knowledge.catalog.embedded.any():
            lists = [baseline_list(scorer, knowledge, question) for question in questions]
            rankers[name] = marks(knowledge, questions, lists)
    return {"split": kind, "questions": len(questions), "k": K, "rankers": rankers}


def set_exam(index: Arrays, log: Log, progress: Progress) -> tuple[str, Knowledge, list[Question]]:
    ordered = is_ordered(log.contacts)
    for split in splits(log, ordered, HELD_SHARE, 1, salt=1):
        answerable = split.have_history(ordered) & index["facts"]["active"][log.contacts.rows[split.held]]
        questions = split.questions(
            split.sample(split.held[answerable], QUESTIONS, QUESTIONS_PER_LEARNER), ordered
        )
        if len({question.learner for question in questions}) >= FEWEST_LEARNERS:
            return (
                split.kind,
                split.knowledge(train(index, log.where(split.known), {}, progress).arrays),
                questions,
            )
    raise TooFewEvents(
        f"There are too few events. The latest fifth of them is kept for the test, and must come from "
        f"at least {FEWEST_LEARNERS} learners with two courses each."
    )


def marks(knowledge: Knowledge, questions: list[Question], lists: list[list[int]]) -> dict[str, Estimate]:
    learners = np.array([question.learner for question in questions])
    gains = np.array(
        [gain(listed, question.answer) for listed, question in zip(lists, questions, strict=True)]
    )
    new = knowledge.learners[[question.answer for question in questions]] == 0
    short = np.array([len(set(question.met.tolist())) <= SHORT_HISTORY for question in questions])
    return {
        "ndcg": estimate(gains, learners),
        "recall": estimate(gains > 0, learners),
        "recall_new": estimate(gains[new] > 0, learners[new]),
        "recall_short": estimate(gains[short] > 0, learners[short]),
        "diversity": estimate(np.array([_diversity(knowledge, listed) for listed in lists]), learners),
        "coverage": _coverage(knowledge, lists),
    }


def _diversity(knowledge: Knowledge, listed: list[int]) -> float:
    """One minus the mean likeness of two courses in the list."""
    if len(listed) < 2:
        return 1.0
    likeness = knowledge.catalog.likeness(np.array(listed), np.array(listed))
    return 1 - float(likeness[np.triu_indices(len(listed), 1)].clip(0).mean())


def _coverage(knowledge: Knowledge, lists: list[list[int]]) -> Estimate:
    """The share of courses in any list. Its error is a jackknife's, leaving out one list at a time."""
    courses = int(knowledge.catalog.active.sum())
    shown = np.bincount([row for listed in lists for row in listed], minlength=knowledge.catalog.size)
    lost = np.array([np.count_nonzero(shown[listed] == 1) for listed in lists])
    return {
        "value": np.count_nonzero(shown) / courses,
        "error": float(lost.std() * len(lists) ** 0.5 / courses),
    }
