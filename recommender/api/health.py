"""For monitoring. Anyone may learn the status; only a service learns the rest."""

import time
from functools import lru_cache

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from recommender.api.bodies import json_response
from recommender.api.endpoint import Endpoint
from recommender.api.fields import OneOf
from recommender.api.operations import Audience, Operation
from recommender.models import State
from recommender.services import health
from recommender.services.guard import BATCH_SECONDS, guarded

KEPT_SECONDS = 5


class Status(serializers.Serializer):
    status = serializers.ChoiceField(["ok", "degraded"])


class Report(Status):
    problems = serializers.ListField(child=OneOf(health.Problem))
    courses = serializers.IntegerField(help_text="Active ones.")
    waiting_for_embedding = serializers.IntegerField()
    failed_embedding = serializers.IntegerField()
    trained = serializers.DateTimeField(allow_null=True)
    worker_seen = serializers.DateTimeField(allow_null=True)
    embedder_seen = serializers.DateTimeField(allow_null=True)


class Health(Endpoint):
    @Operation("health", "Whether the recommender is well", Status, Audience.ANYONE, refusals=[503])
    def get(self, request: Request) -> HttpResponse:
        """`degraded` means that lists are served, but something needs an admin. 503 means that none are."""
        return json_response({"status": status_of(latest())})


class HealthReport(Endpoint):
    @Operation("health_report", "What is wrong, and figures to watch", Report, Audience.SERVICE)
    def get(self, request: Request) -> HttpResponse:
        report = latest()
        return json_response(
            {
                "status": status_of(report),
                "problems": report.problems,
                "courses": report.courses,
                "waiting_for_embedding": report.embedding.waiting,
                "failed_embedding": report.embedding.failed,
                "trained": report.snapshot and report.snapshot.created.astimezone(),
                "worker_seen": report.worker_seen and report.worker_seen.astimezone(),
                "embedder_seen": report.embedder_seen and report.embedder_seen.astimezone(),
            }
        )


def status_of(report: health.Health) -> str:
    return "degraded" if report.problems else "ok"


def latest() -> health.Health:
    """The database is asked each time. The counting is not, as anyone can ask for it."""
    with guarded():
        revision = State.objects.values_list("revision").first()
    return _report(revision, time.monotonic() // KEPT_SECONDS)


@lru_cache(maxsize=1)
def _report(*freshness: object) -> health.Health:
    with guarded(timeout=BATCH_SECONDS):
        return health.report()
