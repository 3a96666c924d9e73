"""What learners did, in batches that are safe to send again."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from recommender import limits
from recommender.api.bodies import json_response
from recommender.api.endpoint import Endpoint
from recommender.api.errors import service_only, unknown_course
from recommender.api.fields import Input, Key, Many, Moment, OneOf
from recommender.api.operations import Operation
from recommender.records import EventRecord, Kind, Source
from recommender.services.course_views import unwatched
from recommender.services.events import record_events
from recommender.services.guard import BATCH_SECONDS, guarded
from recommender.services.visibility import visible_keys
from recommender.sources.host import learner_key, viewer_for

OWN_KINDS = {Kind.VIEWED, Kind.DISMISSED, Kind.RESTORED}  # what a learner may report of themselves


class Event(Input):
    id = Key(required=False, help_text="Unique for this learner. An id that was stored before is ignored.")
    learner = Key(required=False, help_text="The caller, if left out.")
    course = Key()
    kind = OneOf(Kind, help_text="`restored` undoes `dismissed`.")
    time = Moment(required=False, help_text="With its offset. Now, if left out or in the future.")


class EventBatch(Input):
    events = Many(Event(), limits.BATCH_SIZE)


class Refused(serializers.Serializer):
    index = serializers.IntegerField(help_text="Its place in the batch, from 0.")
    code = serializers.CharField()
    message = serializers.CharField()


class EventsRecorded(serializers.Serializer):
    stored = serializers.IntegerField()
    repeated = serializers.IntegerField(help_text="Known already, or from before the learner was erased.")
    unknown_courses = serializers.IntegerField(
        help_text="Stored events that wait for their course to arrive."
    )
    refused = Refused(many=True, help_text="Not stored, and not worth sending again.")


class Events(Endpoint):
    @Operation("record_events", "Record events", EventsRecorded, body=EventBatch)
    def post(self, request: Request) -> HttpResponse:
        """A learner may report `viewed`, `dismissed` and `restored`, of themselves, on courses that they may
        see. Other kinds and other learners need the service permission."""
        events, caller, now = self.body()["events"], learner_key(request.user), timezone.now()
        refused = nameless(events, caller) if self.is_service else self.unseen(events, caller)
        records = {index: record_of(event, caller, now) for index, event in enumerate(events)}
        with guarded(writing=True, timeout=BATCH_SECONDS):
            refused = unwanted_views(records) | refused
            recorded = record_events(
                [records[index] for index in records if index not in refused], Source.API
            )
        listed = [{"index": index, **refused[index]} for index in sorted(refused)]
        return json_response({**recorded._asdict(), "refused": listed})

    def unseen(self, events: Sequence[dict[str, Any]], caller: str | None) -> dict[int, dict[str, str]]:
        """One by one, so that a course hidden while a phone was offline does not hold up the rest."""
        if not caller or any(
            event["kind"] not in OWN_KINDS or event.get("learner", caller) != caller for event in events
        ):
            raise service_only()
        seen = visible_keys(viewer_for(self.request.user), {event["course"] for event in events})
        why = {"code": unknown_course().code, "message": unknown_course().message}
        return {index: why for index, event in enumerate(events) if event["course"] not in seen}


def nameless(events: Sequence[dict[str, Any]], caller: str | None) -> dict[int, dict[str, str]]:
    """A service that forgets the learner must not enrol its own account."""
    why = {"code": "learner_required", "message": _("Name the learner.")}
    return {
        index: why
        for index, event in enumerate(events)
        if "learner" not in event and not (caller and event["kind"] in OWN_KINDS)
    }


def unwanted_views(records: dict[int, EventRecord]) -> dict[int, dict[str, str]]:
    viewers = {index: record.learner for index, record in records.items() if record.kind is Kind.VIEWED}
    declined = unwatched(viewers.values())
    why = {"code": "not_personalised", "message": _("Personalisation is off, so views are not recorded.")}
    return {index: why for index, learner in viewers.items() if learner in declined}


def record_of(event: dict[str, Any], caller: str | None, now: datetime) -> EventRecord:
    kind = Kind(event["kind"])
    # Kept apart, so that a learner cannot use up the id of an enrolment, from here or from elsewhere.
    uid = f"{'own' if kind in OWN_KINDS else 'service'}:{event['id']}" if "id" in event else ""
    return EventRecord(event.get("learner", caller or ""), event["course"], kind, event.get("time", now), uid)
