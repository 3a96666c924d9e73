"""The demo site's settings, with a throw-away database, the small encoder and no broker."""

import os
import secrets
import tempfile
from pathlib import Path

RUN = secrets.token_hex(4)  # several test runs may share a machine, or a database server

os.environ.pop("CELERY_BROKER_URL", None)  # Celery would prefer it to any setting
os.environ.setdefault("LMS_SECRET_KEY", secrets.token_urlsafe(50))
os.environ.update(
    LMS_DATA_DIR=str(Path(tempfile.gettempdir()) / f"lms-tests-{RUN}"),
    LMS_MODEL="sentence-transformers/all-MiniLM-L6-v2",
    LMS_PLAIN_HTTP="1",
)

from lms_site.settings import *  # noqa: E402, F403
from lms_site.settings import DATABASES, INSTALLED_APPS  # noqa: E402

# The live server starts a thread for each request, and a kept connection would outlive it.
DATABASES["default"].update(CONN_MAX_AGE=0, TEST={"NAME": f"test_lms_{RUN}"})
DATABASES["club"] = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
DATABASE_ROUTERS = ["tests.hosts.routers.ClubRouter"]
INSTALLED_APPS = [*INSTALLED_APPS, "tests.hosts.academy", "tests.hosts.club"]
CELERY_BROKER_URL = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would list every static file
