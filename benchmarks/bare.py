"""The settings of the same site with no recommender, to compare memory with."""

from benchmarks.settings import *  # noqa: F403
from benchmarks.settings import INSTALLED_APPS

INSTALLED_APPS = [app for app in INSTALLED_APPS if app not in ("recommender", "lms_site", "benchmarks")]
ROOT_URLCONF = "benchmarks.floor"
