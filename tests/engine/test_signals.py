"""The contract that every signal keeps."""

from datetime import date

import numpy as np
import pytest

from recommender.engine.indexing import Entry
from recommender.engine.pool import Pool
from recommender.engine.scene import Scene
from recommender.engine.signals import SIGNALS, fit, fresh, together, topic
from recommender.records import CourseRecord
from tests.support.world import NOW, World, course, courses, trained, walks

HISTORIES = [
    [],
    ["viewed python-0"],
    [f"completed docker-{number}" for number in range(30)] + ["viewed blank"],
]
each_signal = pytest.mark.parametrize("signal", SIGNALS, ids=lambda signal: signal.__name__)


@pytest.fixture(scope="module")
def busy():
    records = courses(2)
    arrays = trained(records, walks(records, 100, lambda row: (row + 7) % 60))
    return World(arrays, [Entry.of(CourseRecord("blank", "blank"))])


def measured(signal, world, keys, *events):
    taste = Pool(world.knowledge, world.steering, world.request(*events)).taste
    out = np.zeros((len(signal.DEFAULTS), len(keys)), np.float32)
    signal.measure(Scene(world.knowledge, taste, world.knowledge.catalog.rows_of(keys), NOW), out)
    return out


def scores(signal, *arguments):
    return np.array(list(signal.DEFAULTS.values())) @ measured(signal, *arguments)


@each_signal
@pytest.mark.parametrize("events", HISTORIES, ids=len)
def test_a_courses_measures_are_finite_and_do_not_depend_on_its_rivals(busy, signal, events):
    keys = list(busy.knowledge.catalog.keys)
    together = measured(signal, busy, keys, *events)
    assert np.isfinite(together).all()
    np.testing.assert_allclose(measured(signal, busy, keys[:3:-3], *events), together[:, :3:-3], atol=1e-3)


@pytest.mark.parametrize("signal", [topic, together, fit])
def test_a_signal_that_knows_nothing_of_a_course_adds_nothing(busy, signal):
    assert not measured(signal, busy, ["blank"], "completed python-0").any()


def test_fit_prefers_the_language_and_the_same_level_or_one_up():
    world = World(
        trained(
            [
                course("law-0", level="intermediate", language="en"),
                course("law-1", level="intermediate", language="en"),
                course("law-2", level="advanced", language="en"),
                course("law-3", language="en"),
                course("law-4", level="beginner", language="en"),
                course("law-5", level="intermediate", language="fr"),
            ]
        )
    )
    same, up, unknown, down, foreign = scores(
        fit, world, [f"law-{n}" for n in range(1, 6)], "completed law-0"
    )
    assert min(same, up) > unknown == 0 > down > foreign


def test_only_a_course_with_a_recent_date_is_fresh():
    today = date.fromtimestamp(NOW)
    records = [course("law-0", published=today), course("law-1", published=date(2001, 1, 1)), course("law-2")]
    new, old, undated = scores(fresh, World(trained(records)), ["law-0", "law-1", "law-2"])
    assert new > 1 and old == pytest.approx(0, abs=1e-6) and undated == 0
