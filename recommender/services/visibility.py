"""Which courses a viewer may see, outside of a list."""

from collections.abc import Iterable

import numpy as np

from recommender.engine.arrays import Array
from recommender.engine.catalog import Catalog
from recommender.engine.results import Card
from recommender.services import serving
from recommender.services.recommend import UnknownCourse
from recommender.services.viewer import Viewer


def visible(catalog: Catalog, viewer: Viewer, rows: Array | None = None) -> Array:
    """A mask over these rows, or over the whole catalog."""
    shown = catalog.active & ~catalog.hosted
    asked = None if rows is None else catalog.keys.take(rows[catalog.hosted.take(rows)]).tolist()
    if catalog.has_hosted:
        answered = catalog.rows_of(viewer.access(asked))
        shown[answered] = catalog.active[answered]
    return shown if rows is None else shown[rows]


def visible_keys(viewer: Viewer, courses: Iterable[str]) -> set[str]:
    catalog = serving.current()[0].knowledge.catalog
    rows = catalog.rows_of(courses)
    return set(catalog.keys[rows[visible(catalog, viewer, rows)]].tolist())


def visible_card(viewer: Viewer, course: str) -> Card:
    """Raises UnknownCourse."""
    catalog = serving.current()[0].knowledge.catalog
    row = catalog.row_by_key.get(course)
    if row is None or not visible(catalog, viewer, np.array([row]))[0]:
        raise UnknownCourse
    return catalog.card(row)
