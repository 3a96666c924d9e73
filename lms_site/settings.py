"""Settings of the demo LMS. docs/demo.md lists the environment variables."""

from os import environ
from pathlib import Path
from typing import Any

import dj_database_url
from kombu import Queue

from lms_site.broker import QUEUE_URL, queue_options
from lms_site.postgres import Server
from lms_site.stored_secrets import stored_secret

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(environ.get("LMS_DATA_DIR") or BASE_DIR / ".data").expanduser().resolve()

# The recommender

RECOMMENDER: dict[str, Any] = {
    "HOST": "lms_site.recommender_host.host",
    "EMBEDDING_QUEUE": "embedding",
}
if model := environ.get("LMS_MODEL"):
    RECOMMENDER["MODEL"] = model

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}

# Database and queue

EMBEDDED_DATABASE_DIR = None if environ.get("DATABASE_URL") else DATA_DIR / "postgres"
DATABASE_URL = Server(EMBEDDED_DATABASE_DIR).url if EMBEDDED_DATABASE_DIR else environ["DATABASE_URL"]
DATABASES = {"default": dj_database_url.parse(DATABASE_URL, conn_max_age=600, conn_health_checks=True)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL: str | None = environ.get("CELERY_BROKER_URL") or QUEUE_URL
if CELERY_BROKER_URL == QUEUE_URL:
    CELERY_BROKER_TRANSPORT_OPTIONS = queue_options(DATABASE_URL)
CELERY_TASK_QUEUES = [Queue(name, routing_key=name) for name in ("celery", "embedding")]
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULE = {"recommender": {"task": "recommender.tick", "schedule": 60}}
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # keeps no file for a crash to damage

# Security

SECRET_KEY = environ.get("LMS_SECRET_KEY") or stored_secret(DATA_DIR / "secret-key", 50)
ALLOWED_HOSTS = environ.get("LMS_ALLOWED_HOSTS", "localhost 127.0.0.1 [::1]").replace(",", " ").split()
HTTPS_ONLY = environ.get("LMS_PLAIN_HTTP") != "1"
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS_ONLY
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS_ONLY
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS_ONLY else 0
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# The site

INSTALLED_APPS = [
    "lms_site",
    "recommender",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
ROOT_URLCONF = "lms_site.urls"
WSGI_APPLICATION = "lms_site.wsgi.application"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "level": "WARNING"}},
    "root": {"handlers": ["stderr"]},
}
