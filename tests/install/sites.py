"""A `startproject` site on SQLite, outside the checkout, with a Python environment of its own."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from lms_site.postgres.programs import program_path

HERE = Path(__file__).parent
OWN_SETTINGS = """
INSTALLED_APPS += ["courses"]
ALLOWED_HOSTS = ["testserver"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
"""
OWN_URLS = """
from django.shortcuts import render
urlpatterns += [path("", render, {"template_name": "home.html"})]
"""
OWN_DATA = """
docker = Course.objects.create(title="Docker Basics", overview="<p>Containers and images</p>")
docker.students.add(User.objects.create_user("ann"))
Course.objects.create(title="Shipping Software").modules.create(title="Docker containers and images")
Course.objects.create(title="Docker Secrets", overview="Containers", is_published=False)
for title in "Watercolour Baking Guitar Accounting Spanish Astronomy Gardening Chess Yoga".split():
    Course.objects.create(title=title)
"""
HOME_PAGE = """
from django.test import Client
client = Client()
client.force_login(User.objects.get(username="ann"))
print(client.get("/").text)
"""
EVERY_PAGE = """
import json
from django.test import Client
from django.urls import NoReverseMatch, get_resolver, reverse
client, statuses = Client(headers={"Accept": "text/html,*/*"}), {}
client.force_login(User.objects.create_superuser("admin"))
for namespace, (_, resolver) in get_resolver().namespace_dict.items():
    for name in resolver.reverse_dict:
        try:
            address = reverse(f"{namespace}:{name}")
        except NoReverseMatch:
            continue
        if "recommender" in address:
            statuses[address] = client.get(address).status_code
print(json.dumps(statuses))
"""
OWN_TESTS = """
from django.contrib.auth.models import User
from django.test import TestCase
from courses.models import Course

class Enrolling(TestCase):
    def test_home(self):
        user = User.objects.create_user("bo")
        with self.captureOnCommitCallbacks(execute=True):
            Course.objects.create(title="Pottery").students.add(user)
        self.client.force_login(user)
        self.assertEqual(self.client.get("/").status_code, 200)
"""


class Site:
    def __init__(self, folder, packages, server):
        self.folder = folder
        folder.mkdir()
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        path = [folder / "venv/bin", program_path("createdb").parent, os.environ["PATH"]]
        inherited = ("DJANGO_", "PYTHONPATH", "CELERY_", "PG")
        self.environment = {name: text for name, text in os.environ.items() if not name.startswith(inherited)}
        self.environment |= {
            "PATH": os.pathsep.join(map(str, path)),
            "PGHOST": str(server.runtime),
            "PGUSER": "postgres",
            "XDG_CACHE_HOME": str(folder / "cache"),
        }
        self.run("pip", "install", "--quiet", *packages)
        self.run("django-admin", "startproject", "mysite", ".")
        shutil.copytree(HERE / "courses", folder / "courses")
        self.append("mysite/settings.py", OWN_SETTINGS)
        self.append("mysite/urls.py", OWN_URLS)
        self.manage("makemigrations", "courses")
        self.manage("migrate")
        self.shell(OWN_DATA)

    def run(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def running(self, command):
        options = {"cwd": self.folder, "env": self.environment, "start_new_session": True}
        with subprocess.Popen(shlex.split(command), **options) as process:
            try:
                yield
            finally:
                os.killpg(process.pid, signal.SIGKILL)

    def manage(self, *arguments, status=0):
        return self.run("python", "manage.py", *arguments, status=status)

    def shell(self, code):
        return self.manage("shell", "--verbosity=0", "--command", code)

    def append(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        with (self.folder / name).open("a") as file:
            file.write(text)

    def home_page(self):
        return self.shell(HOME_PAGE)

    def offered(self):
        """The ids of the courses on Ann's home page, in order."""
        return list(dict.fromkeys(map(int, re.findall(r'href="/courses/(\d+)/"', self.home_page()))))
