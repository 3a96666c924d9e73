import json
from os import environ

import dj_database_url

from lms_site.settings import *  # noqa: F403
from lms_site.settings import CELERY_BEAT_SCHEDULE, DATABASES, RECOMMENDER
from tests.faults.site import probes

ROOT_URLCONF = "tests.faults.site.urls"
CELERY_BEAT_SCHEDULE["recommender"]["schedule"] = 1
RECOMMENDER["DATABASE_TIMEOUT"] = 60  # or a busy machine would pass for a fault
RECOMMENDER.update(json.loads(environ.get("RECOMMENDER", "{}")))

if url := environ.get("PLUGIN_DATABASE_URL"):
    DATABASES["plugin"] = dj_database_url.parse(url, conn_max_age=600)
    DATABASE_ROUTERS = ["recommender.routers.RecommenderRouter"]
    RECOMMENDER["DATABASE"] = "plugin"
if path := environ.get("NETWORK_LOG"):
    probes.log_network(path)
if title := environ.get("UNREADABLE_TITLE"):
    probes.fail_to_embed(title)
