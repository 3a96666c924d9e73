"""The demo site, with the two references beside the product, and no worker."""

from lms_site.settings import *  # noqa: F403
from lms_site.settings import DATABASES, INSTALLED_APPS, RECOMMENDER

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks"]
ROOT_URLCONF = "benchmarks.urls"
ALLOWED_HOSTS = ["127.0.0.1", "testserver"]
CELERY_BROKER_URL = "memory://localhost"  # no worker reads it
CELERY_BROKER_TRANSPORT_OPTIONS = {}
DATABASES["default"]["CONN_HEALTH_CHECKS"] = False
RECOMMENDER = RECOMMENDER | {"HOST": "benchmarks.host.host", "LEARNER_RATE": "1000000/min"}
