import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.engine.history import ENTRY, KINDS, compact, resolve, unpack
from recommender.engine.pool import Pool
from recommender.engine.results import Removal
from recommender.engine.taste import SLOW
from recommender.engine.weights import Weights
from tests.support.world import packed, subjects


def weights_of(world, *events, **options):
    taste = Pool(world.knowledge, world.steering, world.request(*events, **options)).taste
    return dict(zip(world.knowledge.catalog.keys[taste.rows], taste.mixes[SLOW], strict=True))


def test_completing_outweighs_enrolling_which_outweighs_viewing(world):
    weights = weights_of(world, "completed law-0", "enrolled law-1", "viewed law-2")
    assert weights["law-0"] > weights["law-1"] > weights["law-2"]


def test_fifty_views_do_not_outweigh_a_completion(world):
    events = ("completed law-0", 2), *["viewed yoga-0"] * 50
    assert weights_of(world, *events)["law-0"] > 2 * weights_of(world, *events)["yoga-0"]
    assert subjects(world.keys(*events))[0] == "law"


@pytest.mark.parametrize("days", [180, 30])
def test_a_course_counts_half_after_the_half_life(world, days):
    def ratio(age):
        events = ("completed law-0", 1000 + age), ("completed law-1", 1000)
        weights = weights_of(world, *events, weights=Weights(half_life_days=days))
        return weights["law-0"] / weights["law-1"]

    assert ratio(days) / ratio(0) == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize(
    ("events", "removal"),
    [
        (["viewed"], None),
        (["enrolled"], Removal.ENROLLED),
        (["assigned"], Removal.ENROLLED),
        (["completed", "dropped"], Removal.COMPLETED),
        ([("enrolled", 99), ("dropped", 89)], Removal.DROPPED),
        ([("enrolled", 99), ("dropped", 91)], None),
        ([("enrolled", 5), ("dropped", 9)], Removal.ENROLLED),  # the drop arrived late
        ([("enrolled", None), ("dropped", None), ("enrolled", None)], Removal.ENROLLED),
        ([("enrolled", 200), ("dropped", 100), ("enrolled", None)], Removal.ENROLLED),
        (["dismissed", "viewed"], Removal.DISMISSED),
        (["dismissed", "restored"], None),
        (["dismissed", "restored", "dismissed"], Removal.DISMISSED),
    ],
)
def test_where_a_learner_stands_with_a_course(world, events, removal):
    events = [f"{one} law-0" if isinstance(one, str) else (f"{one[0]} law-0", one[1]) for one in events]
    assert world.judge("law-0", *events).removal == removal


def test_a_mandatory_course_is_no_sign_of_interest(world):
    assert weights_of(world, "assigned law-0", "completed law-0") == {}


EVENT = st.tuples(
    st.builds("{} law-{}".format, st.sampled_from(KINDS), st.integers(0, 2)), st.none() | st.integers(0, 5)
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(EVENT, max_size=14), st.randoms())
def test_neither_the_order_of_arrival_nor_folding_changes_a_history(world, events, random):
    def resolved(content):
        catalog = world.knowledge.catalog
        history = resolve(unpack(content, catalog), catalog.size)
        return [getattr(history, name).tolist() for name in ("rows", "state", "strength", "time")]

    entries = np.frombuffer(packed(*events), ENTRY)
    shuffled = entries[random.sample(range(len(entries)), len(entries))].tobytes()
    assert resolved(entries.tobytes()) == resolved(shuffled) == resolved(compact(shuffled))
