"""Runs each line of its input, a manage.py or Celery command in JSON, in a fork: that spares the imports.

It prints the fork's id, and then its exit status.
"""

import json
import multiprocessing
import os
import sys
from importlib import import_module

import django
from django.core.management import call_command

from lms_site import celery_app

# Not onnxruntime, whose telemetry the plugin turns off just before it imports it.
SLOW_IMPORTS = (
    "tests.faults.site.urls",
    "recommender.training.train",
    "celery.apps.worker",
    "redis",
    "tokenizers",
)


def run(command):
    os.dup2(2, 1)
    celery_app.worker_main(command) if command[0] == "worker" else call_command(*command)


if __name__ == "__main__":
    django.setup()
    for module in SLOW_IMPORTS:
        import_module(module)
    call_command("check", stdout=sys.stderr)
    for line in sys.stdin:
        fork = multiprocessing.get_context("fork").Process(target=run, args=[json.loads(line)])
        fork.start()
        print(fork.pid, flush=True)
        fork.join()
        print(fork.exitcode, flush=True)
