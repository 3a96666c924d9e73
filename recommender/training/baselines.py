"""The plain rankers that evaluation shows beside the product."""

from collections.abc import Callable

import numpy as np

from recommender.engine.arrays import Array, best_first, top
from recommender.engine.history import resolve, unpack
from recommender.engine.knowledge import Knowledge
from recommender.engine.taste import SLOW, taste_of
from recommender.engine.terms import BUCKETS
from recommender.training.metrics import K
from recommender.training.splits import Question

Scorer = Callable[[Knowledge, Array, Array], Array]  # from a history's rows and their weights, by row


def popularity(knowledge: Knowledge, rows: Array, weights: Array) -> Array:
    return knowledge.learners[:-1].astype(np.float32)


def tf_idf(knowledge: Knowledge, rows: Array, weights: Array) -> Array:
    buckets, values = knowledge.catalog.shared["term_buckets"], knowledge.catalog.shared["term_weights"]
    mean = np.bincount(buckets[rows].ravel(), (values[rows] * weights[:, None]).ravel(), BUCKETS)
    return np.einsum("ij,ij->i", mean.astype(np.float32).take(buckets), values)


def embeddings(knowledge: Knowledge, rows: Array, weights: Array) -> Array:
    vectors = knowledge.catalog.shared["vectors"]
    return vectors @ (weights @ vectors[rows])


BASELINES: dict[str, Scorer] = {"popularity": popularity, "tf_idf": tf_idf, "embeddings": embeddings}


def baseline_list(scorer: Scorer, knowledge: Knowledge, question: Question) -> list[int]:
    catalog, request = knowledge.catalog, question.request
    taste = taste_of(knowledge, resolve(unpack(request.learner.events, catalog), catalog.size), request)
    scores = np.where(catalog.active, scorer(knowledge, taste.rows, taste.mixes[SLOW]), -np.inf)
    scores[question.met] = -np.inf
    best = np.sort(top(scores, K))
    return [row for row in best[best_first(scores[best])].tolist() if scores[row] > -np.inf]
