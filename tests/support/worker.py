"""Fixtures for a real Celery worker, on a real queue in the test database."""

import pytest
from django.db import connection
from kombu import pools

from lms_site import celery_app
from lms_site.broker import QUEUE_URL, queue_options
from tests.support.processes import Process, database_url, site_environment


def forget_broker_connections():
    """Celery keeps its pools for good, so call this whenever a test changes the broker."""
    pools.reset()
    celery_app._pool = celery_app.amqp._producer_pool = None


@pytest.fixture
def broker(transactional_db, settings):
    """Tasks that this process sends go to the queue, and wait there for a worker."""
    settings.CELERY_BROKER_URL = QUEUE_URL
    settings.CELERY_BROKER_TRANSPORT_OPTIONS = queue_options(database_url())
    forget_broker_connections()
    yield
    forget_broker_connections()
    with connection.cursor() as cursor:
        cursor.execute("SELECT pgmq.purge_queue(queue_name) FROM pgmq.list_queues()")


@pytest.fixture
def start_worker(broker, tmp_path):
    """`start_worker(*celery_options, **environment)` returns a ready worker, as a Process."""
    workers = []

    def start(*options, **environment):
        arguments = ["-m", "celery", "-A", "lms_site", "worker", "--pool=solo", "--loglevel=INFO", *options]
        log = tmp_path / f"worker-{len(workers)}.log"
        workers.append(Process(arguments, log, site_environment(**environment)))
        return workers[-1].wait_for(" ready.")

    yield start
    for worker in workers:
        worker.kill()
        print(worker.output)  # shown when the test fails


@pytest.fixture
def worker(start_worker):
    return start_worker()
