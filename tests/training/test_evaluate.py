import numpy as np
import pytest

from recommender.engine.history import ENTRY
from recommender.engine.weights import Weights
from recommender.training.evaluate import TooFewEvents, evaluate
from recommender.training.metrics import estimate, gain
from recommender.training.splits import splits
from tests.support.world import log_of, walks
from tests.training.test_train import INDEX, RECORDS, follower


def test_the_product_beats_the_baselines_on_a_planted_pattern():
    result = evaluate(INDEX, log_of(INDEX, walks(RECORDS, 300, follower)), {"product": Weights()})
    ndcg = {name: marks["ndcg"]["value"] for name, marks in result["rankers"].items()}
    assert result["split"] == "time" and list(ndcg) == ["product", "popularity", "tf_idf", "embeddings"]
    assert ndcg.pop("product") > 0.6 > 0.25 > max(ndcg.values())


def test_too_few_events_are_refused():
    with pytest.raises(TooFewEvents):
        evaluate(INDEX, log_of(INDEX, walks(RECORDS, 5, follower)), {"product": Weights()})


@pytest.mark.parametrize("dated", [True, False])
def test_a_question_holds_only_the_past_and_training_never_sees_its_answer(dated):
    log = log_of(INDEX, walks(RECORDS, 100, follower, dated))
    for split in splits(log, True, 0.2, 2):
        assert split.kind == ("time" if dated else "learner")
        assert len(split.held) and not split.known[log.contacts.events[split.held]].any()
        for contact, question in zip(split.held, split.questions(split.held, True), strict=True):
            asked = log.entries["id"][log.contacts.events[contact]]
            assert (np.frombuffer(question.request.learner.events, ENTRY)["id"] < asked).all()
            assert question.answer not in question.met


def test_metrics():
    assert [gain([7, 8, 9], answer) for answer in (7, 9, 1)] == [1, 0.5, 0]
    assert estimate(np.array([1, 1, 1, 0]), np.array([5, 5, 5, 6])) == {"value": 0.5, "error": 0.5}
