"""What holds for every list, whatever the history, rules, weights and visibility."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.engine.related import Relation, related
from recommender.engine.request import Learner
from recommender.engine.weights import FAMILIES, Weights
from tests.support.world import World, courses, trained, walks

RECORDS = [
    replace(
        record,
        group=f"runs of {row // 2}" if row % 20 < 2 else "",
        active=row % 37 != 5,
        level=("beginner", "intermediate", "advanced", "")[row % 4],
    )
    for row, record in enumerate(courses())
]
BY_KEY = {record.key: record for record in RECORDS}
KEY = st.sampled_from(list(BY_KEY)[:45])
EVENTS = st.lists(
    st.tuples(st.sampled_from(["viewed", "enrolled", "completed", "dismissed"]), KEY), max_size=12
)
RULE = st.fixed_dictionaries({"action": st.sampled_from(["pin", "boost", "bury", "block"])}).flatmap(
    lambda rule: st.one_of(KEY.map(lambda key: rule | {"course": key}), st.just(rule | {"tag": "docker"}))
)
WEIGHTS = st.builds(
    Weights,
    **dict.fromkeys(FAMILIES[:-1], st.sampled_from([0, 1, 3])),
    diversity=st.sampled_from([0, 0.2, 1]),
    exploration=st.sampled_from([0, 0.1, 0.5]),
)
SCENARIO = {
    "events": EVENTS,
    "rules": st.lists(RULE, max_size=3),
    "paths": st.lists(st.tuples(st.just("path"), KEY, KEY), max_size=3),
    "weights": WEIGHTS,
    "seen": st.sampled_from([0, 0.02, 0.5, 1]),
    "seed": st.integers(0, 9),
    "k": st.sampled_from([1, 10, 25, 400]),
}
seeded = settings(max_examples=80, derandomize=True, deadline=None)


@cache
def arrays():
    return trained(RECORDS, walks(RECORDS[:45], 300, lambda row: (row + 7) % 45), hosted=True)


def group_of(key):
    return BY_KEY[key].group or key


def stage(rules, links, seen, seed):
    random = np.random.default_rng(seed)
    visible = {key: random.random() < 0.9 for key in BY_KEY if random.random() < seen}

    def access(keys):
        return {key: visible[key] for key in (visible if keys is None else keys) if key in visible}

    rules = [rule | {"id": number} for number, rule in enumerate(rules)]
    return World(arrays(), rules=rules, links=links), visible, access


@seeded
@given(**SCENARIO)
def test_a_list_is_exactly_min_k_eligible_and_a_longer_one_starts_with_it(
    events, rules, paths, weights, seen, seed, k
):
    world, visible, access = stage(rules, paths, seen, seed)
    taken = {group_of(key) for kind, key in events if kind != "viewed"}
    blocks = [rule for rule in rules if rule["action"] == "block"]
    taken |= {group_of(rule["course"]) for rule in blocks if "course" in rule}
    eligible = {
        key
        for key, is_open in visible.items()
        if is_open and BY_KEY[key].active and group_of(key) not in taken
        if not (key.startswith("docker") and any("tag" in rule for rule in blocks))
    }
    history = [" ".join(event) for event in events]
    items = world.rank(*history, k=k, weights=weights, access=access)
    keys = [item.course.key for item in items]

    assert set(keys) <= eligible
    assert len(keys) == len(set(map(group_of, keys))) == min(k, len(set(map(group_of, eligible))))
    assert world.keys(*history, k=k + 13, weights=weights, access=access)[:k] == keys
    for item in items:
        assert np.isfinite(item.score) and item.score == pytest.approx(sum(item.shares.values()))
        assert not any(item.shares[family] for family in FAMILIES if not getattr(weights, family))


@seeded
@given(**SCENARIO, needs=st.lists(st.tuples(st.just("prerequisite"), KEY, KEY), max_size=4), page=KEY)
def test_a_hidden_course_is_never_offered_or_named(events, rules, paths, weights, seen, seed, k, needs, page):
    world, visible, access = stage(rules, paths + needs, seen, seed)
    visible = {key for key in visible if BY_KEY[key].active}
    history = [" ".join(event) for event in events]
    options = {"weights": weights, "access": access, "learner": Learner("ada", goal="docker" * (seed % 2))}
    items = world.rank(*history, k=k, **options)
    row = world.knowledge.catalog.row_by_key[page]
    for relation in Relation:
        found = related(world.knowledge, world.steering, world.request(*history, **options), row, relation, k)
        assert (found is None) == (page not in visible)
        items += found or []
    assert {card.key for item in items for card in (item.course, item.reason.source) if card} <= visible
