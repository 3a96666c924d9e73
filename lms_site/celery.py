import os
from typing import Any

from celery import Celery, signals

from lms_site.postgres import ensure_database

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lms_site.settings")

app = Celery("lms_site")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.celeryd_init.connect
@signals.beat_init.connect
def _start_database(**kwargs: Any) -> None:
    ensure_database()
