import numpy as np
import pytest

from recommender.engine import blend
from recommender.engine.history import compact
from recommender.engine.indexing import Entry, fit_space, index
from recommender.engine.knowledge import blend_of
from recommender.records import CourseRecord
from recommender.training import sequence
from recommender.training import train as training
from recommender.training.order import is_ordered
from recommender.training.train import train
from tests.support.world import World, courses, indexed, log_of, packed, walks

RECORDS = courses(4, 15)
INDEX = indexed(RECORDS)


def follower(row):
    """Always of another subject, so that only the events can tell."""
    return (row * 7 + 23) % 60


def hits(arrays):
    world = World(arrays)
    firsts = [world.keys(f"completed {record.key}", k=1) for record in RECORDS]
    return np.mean([first == [RECORDS[follower(row)].key] for row, first in enumerate(firsts)])


@pytest.fixture(scope="module")
def log():
    return log_of(INDEX, walks(RECORDS, 400, follower))


@pytest.fixture(scope="module")
def result(log):
    return train(INDEX, log, {})


def test_it_learns_a_planted_pattern_that_the_defaults_miss(result):
    check = result.report["check"]
    assert result.report["blend"] == "learned" and check["new"] > check["current"]
    assert hits(result.arrays) > 0.9 > 0.2 > hits(INDEX)


def test_it_learns_with_no_times_and_no_text():
    entries = [Entry.of(CourseRecord(record.key, record.key)) for record in RECORDS]
    bare = index(entries, fit_space(entries))
    histories = walks(RECORDS, 200, follower, dated=False, length=3)
    histories += walks(RECORDS, 20, lambda row: (row - 23) * 43 % 60, dated=False, seed=1)
    assert hits(train(bare, log_of(bare, histories), {}).arrays) > 0.8


def test_the_same_data_gives_the_same_arrays(log, result):
    again = train(INDEX, log, blend_of(result.arrays)).arrays
    assert again.keys() == result.arrays.keys()
    assert all(again[name].tobytes() == result.arrays[name].tobytes() for name in again)


def test_a_blend_that_loses_beyond_the_error_bar_is_refused(log, result, monkeypatch):
    good = blend_of(result.arrays)
    bad = good | {"blend_weights": -blend.DEFAULTS, "blend_gates": good["blend_gates"] * 0}
    monkeypatch.setattr(training, "fit_blend", lambda examples: bad)
    arrays, report = train(INDEX, log, good)
    assert report["blend"] == "kept" and arrays["blend_weights"] is good["blend_weights"]


def test_a_handful_of_events_leaves_the_defaults():
    arrays, report = train(INDEX, log_of(INDEX, walks(RECORDS, 3, follower)), {})
    assert report["blend"] == "default" and not blend_of(arrays)


def test_goals_keep_their_weight_though_no_event_shows_one(result):
    wished = blend.SPANS[0].stop - 1
    assert result.arrays["blend_weights"][wished] == pytest.approx(blend.DEFAULTS[wished], abs=0.05)
    assert np.abs(result.arrays["blend_gates"][wished]).max() < 0.01


def test_repeats_and_mandatory_courses_make_nothing_popular():
    histories = [
        packed(*[(f"{kind} python-0", day) for day in range(200) for kind in ("viewed", "enrolled")]),
        *[packed("assigned python-1", "completed python-1", "enrolled python-2")] * 2,
    ]
    logs = [log_of(INDEX, these) for these in (histories, [compact(history) for history in histories])]
    assert logs[0].entries.tobytes() == logs[1].entries.tobytes()
    arrays = train(INDEX, logs[0], {}).arrays
    assert arrays["learners"][:3].tolist() == [1, 0, 2]
    assert (arrays["popularity"][2] > arrays["popularity"][0]).all()


@pytest.mark.parametrize("arrangement", ["as it happened", "shuffled", "sorted"])
def test_the_order_of_undated_events_counts_only_if_it_means_something(arrangement):
    random, histories = np.random.default_rng(0), []
    for _ in range(500):
        rows = ((random.integers(12) + np.arange(4)) % 12).tolist()
        if arrangement == "shuffled" or random.random() < 0.2:
            random.shuffle(rows)
        rows = sorted(rows) if arrangement == "sorted" else rows
        histories.append(packed(*((f"enrolled python-{row}", None) for row in rows)))
    assert is_ordered(log_of(INDEX, histories).contacts) == (arrangement == "as it happened")


@pytest.mark.parametrize("ordered", [True, False])
def test_the_sequence_model_finds_the_pattern(monkeypatch, ordered):
    monkeypatch.setattr(sequence, "FEWEST_EXAMPLES", 100)
    monkeypatch.setattr(sequence, "TYPICAL", 200)
    monkeypatch.setattr(sequence, "MEMORY_EPOCHS", 100)
    contacts = log_of(INDEX, walks(RECORDS, 1500, follower, length=2)).contacts
    fitted = sequence.fit_sequence(contacts, 60, ordered)
    model = World(INDEX | fitted | {"ordered": np.array(ordered)}).knowledge.sequence
    best = [np.argsort(-model.chances(np.array([row])))[: 1 if ordered else 2] for row in range(60)]
    assert np.mean([follower(row) in best[row] for row in range(60)]) > 0.8
