"""The topics that a viewer can pick."""

from recommender.engine.topics import SAMPLE, Clusters, Topic, sample
from recommender.services import serving
from recommender.services.viewer import Viewer
from recommender.services.visibility import visible

KEPT_AUDIENCES = 32


def topics_for(viewer: Viewer) -> list[Topic]:
    """The largest first, made only of courses that the viewer may see. Raises Unavailable."""
    edition, _ = serving.current()
    catalog, memory = edition.knowledge.catalog, edition.memory
    if "topics" not in memory:
        memory["topics"] = Clusters(catalog), sample(catalog.active.nonzero()[0]), {}
    clusters, sampled, by_audience = memory["topics"]
    rows = sampled[visible(catalog, viewer, sampled)]
    if len(sampled) == SAMPLE and len(rows) < SAMPLE / 4:  # the sample says too little of this viewer's part
        rows = sample(visible(catalog, viewer).nonzero()[0])
    if (topics := by_audience.get(rows.tobytes())) is None:
        if len(by_audience) >= KEPT_AUDIENCES:
            by_audience.clear()
        topics = by_audience[rows.tobytes()] = clusters.topics(rows)
    return topics
