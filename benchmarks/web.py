"""Latency, throughput and memory through gunicorn, and the admin's pages."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection

import numpy as np
import psutil
from django.contrib import admin
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from rest_framework.authtoken.models import Token

from benchmarks.filling import Figures
from benchmarks.lists import LIST, Learners, milliseconds
from recommender.services.analytics import roll_up

WORKERS, CLIENTS, REQUESTS = 2, 4, 450


@contextmanager
def gunicorn(settings: str) -> Iterator[tuple[int, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = [f"--bind=fd://{listener.fileno()}", f"--workers={WORKERS}", "--no-control-socket"]
        server = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "gunicorn",
                "django.core.wsgi:get_wsgi_application()",
                "--log-level=error",
                *options,
            ],
            env=os.environ | {"DJANGO_SETTINGS_MODULE": settings},
            pass_fds=[listener.fileno()],
        )
        try:
            yield listener.getsockname()[1], psutil.Process(server.pid)
        finally:
            server.terminate()
            server.wait()


def get(port: int, path: str, token: str) -> float:
    def fetch() -> None:
        while True:
            with closing(HTTPConnection("127.0.0.1", port)) as line:
                line.request("GET", path, headers={"Authorization": f"Token {token}"})
                response = line.getresponse()
                body = response.read()
            if response.status != 503:  # a new process may still be loading a large catalog
                assert response.status == 200, body
                return
            time.sleep(0.1)

    return milliseconds(fetch)


def load(port: int, path: str, tokens: list[str]) -> float:
    """Requests a second."""
    with ThreadPoolExecutor(CLIENTS) as clients:
        return len(tokens) / milliseconds(lambda: list(clients.map(partial(get, port, path), tokens))) * 1000


def megabytes(server: psutil.Process) -> tuple[float, float]:
    """A worker's resident memory, and the part that it shares with no other."""
    memory = server.children()[0].memory_full_info()
    return memory.rss / 2**20, memory.uss / 2**20


def time_http() -> Figures:
    learners, figures = Learners(), {}
    tokens = dict(Token.objects.values_list("user_id", "key"))

    def changed() -> list[str]:
        return [tokens[learners.act(user).pk] for user in learners.random.sample(learners.users, REQUESTS)]

    with gunicorn("benchmarks.settings") as (port, server):
        for _ in range(3):
            load(port, LIST, changed())
        resident, private = megabytes(server)
        for name, path in {"fresh": LIST, "repeated": LIST, "floor": "/floor/", "plain": "/plain/"}.items():
            askers = changed if name == "fresh" else partial(list, changed()[:10] * (REQUESTS // 10))
            load(port, path, askers())
            figures[f"http_{name}"] = float(np.median([get(port, path, token) for token in askers()]))
            figures[f"rate_{name}"] = float(np.median([load(port, path, askers()) for _ in range(3)]))
    with gunicorn("benchmarks.bare") as (port, server):
        load(port, "/floor/", changed())
        bare_resident, bare_private = megabytes(server)
    return figures | {"memory": resident - bare_resident, "memory_private": private - bare_private}


def time_admin() -> Figures:
    roll_up()
    client, learner = Client(), Learners().users[0].username
    client.force_login(User.objects.get_or_create(username="timer", is_staff=True, is_superuser=True)[0])
    models = [model._meta for model in admin.site._registry if model._meta.app_label == "recommender"]
    pages = [reverse(f"admin:recommender_{model.model_name}_changelist") for model in models]
    pages += [f"/admin/recommender/{page}?learner={learner}" for page in ("tuning/", "profile/look-up/")]
    pages += ["/admin/recommender/course/?q=nothing+matches"]

    def visit(page: str) -> None:
        assert client.get(page, follow=True).status_code == 200, page

    return {
        "admin": max(
            float(np.median([milliseconds(partial(visit, page)) for _ in range(3)])) for page in pages
        )
    }
