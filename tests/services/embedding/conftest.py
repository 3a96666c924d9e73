from dataclasses import replace
from types import SimpleNamespace

import pytest

from recommender.conf import config
from recommender.encoders.loading import load
from recommender.records import CourseRecord, Source
from recommender.services.courses import save_courses
from recommender.services.embedding import availability

NARROW = "narrow"


def save(**titles):
    save_courses([CourseRecord(key, title) for key, title in titles.items()], Source.FILE)


@pytest.fixture(autouse=True)
def spy(monkeypatch):
    """The real encoder, watched: `texts` lists what it read, and `before(texts)` runs ahead of each batch.

    The model NARROW is the same one, cut to 64 dimensions.
    """
    seen = SimpleNamespace(texts=[], loads=0, before=lambda texts: None, model=config().MODEL)

    def watched_load(name, cache):
        seen.loads += 1
        real = load(seen.model if name == NARROW else name, cache)

        def run(prefix, texts):
            if texts != [availability.PROBE]:
                seen.before(texts)
                seen.texts += texts
            return real.run(prefix, texts)[:, : 64 if name == NARROW else None]

        return replace(real, run=run)

    monkeypatch.setattr(availability, "load", watched_load)
    monkeypatch.setattr(availability, "_failures", {})
    return seen


@pytest.fixture
def configure(settings):
    def set_model(name):
        settings.RECOMMENDER = settings.RECOMMENDER | {"MODEL": name}

    return set_model
