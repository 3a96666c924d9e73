"""Courses from another platform, in batches."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from recommender import limits
from recommender.api.bodies import json_response
from recommender.api.endpoint import Endpoint
from recommender.api.errors import Refusal, invalid
from recommender.api.fields import ByLanguage, Day, Flag, Input, Key, Many, Number, Text
from recommender.api.operations import Audience, Operation
from recommender.records import CourseRecord, Source
from recommender.services.courses import hosted_keys, retire_courses, save_courses
from recommender.services.guard import BATCH_SECONDS, guarded
from recommender.sources.cleaning import InvalidValue, course_record
from recommender.sources.cleaning.course import HTML_LENGTH

OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


class CourseFields(Input):
    key = Key()
    title = Text(limits.TITLE_LENGTH)
    titles = ByLanguage(child=Text(limits.TITLE_LENGTH), help_text="By language code.", **OPTIONAL)
    description = Text(HTML_LENGTH, help_text="Text or HTML.", **OPTIONAL)
    curriculum = Text(HTML_LENGTH, help_text="Text or HTML.", **OPTIONAL)
    tags = Many(Text(limits.TAG_LENGTH), limits.TAGS_PER_COURSE, **OPTIONAL)
    level = Text(limits.TAG_LENGTH, help_text="As people write it, such as `Introductory`.", **OPTIONAL)
    language = Text(limits.TAG_LENGTH, help_text="A code or a name.", **OPTIONAL)
    duration = Number(min_value=0, help_text="In hours.", **OPTIONAL)
    price = Number(min_value=0, **OPTIONAL)
    url = Text(limits.URL_LENGTH, **OPTIONAL)
    image = Text(limits.URL_LENGTH, **OPTIONAL)
    group = Text(limits.KEY_LENGTH, help_text="Shared by the runs or translations of one course.", **OPTIONAL)
    prerequisites = Many(Key(), limits.TAGS_PER_COURSE, help_text="Course keys.", **OPTIONAL)
    published = Day(**OPTIONAL)
    active = Flag(default=True)


class CourseBatch(Input):
    courses = Many(CourseFields(), limits.BATCH_SIZE)


class KeyBatch(Input):
    keys = Many(Key(), limits.BATCH_SIZE)


class Note(serializers.Serializer):
    key = serializers.CharField()
    message = serializers.CharField()


class CoursesSaved(serializers.Serializer):
    created = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    notes = Note(many=True, help_text="Values that were left empty, and courses that were left alone.")


class CoursesRetired(serializers.Serializer):
    retired = serializers.IntegerField(help_text="Unknown courses, and those retired before, do not count.")
    notes = Note(many=True, help_text="Courses that were left alone.")


class Courses(Endpoint):
    @Operation(
        "save_courses",
        "Create or update courses",
        CoursesSaved,
        Audience.SERVICE,
        body=CourseBatch,
        body_bytes=limits.BODY_BYTES,
        refusals=[409],
    )
    def post(self, request: Request) -> HttpResponse:
        """Each replaces the course with its key, so an omitted field is emptied. All are stored, or none."""
        records, notes = cleaned(self.body()["courses"])
        with guarded(writing=True, timeout=BATCH_SECONDS):
            saved = save_courses(records.values(), Source.API)
            notes += left_alone(list(records))
        return json_response({**saved._asdict(), "notes": notes})


class RetiredCourses(Endpoint):
    @Operation("retire_courses", "Retire courses", CoursesRetired, Audience.SERVICE, body=KeyBatch)
    def post(self, request: Request) -> HttpResponse:
        """They leave the very next list. Saving a course again brings it back."""
        keys = self.body()["keys"]
        with guarded(writing=True, timeout=BATCH_SECONDS):
            return json_response({"retired": retire_courses(keys, Source.API), "notes": left_alone(keys)})


def cleaned(courses: list[dict[str, Any]]) -> tuple[dict[str, CourseRecord], list[dict[str, str]]]:
    records: dict[str, CourseRecord] = {}
    notes = []
    for index, values in enumerate(courses):
        said: list[str] = []
        try:
            record = course_record(values, said)
        except InvalidValue as error:
            raise invalid({f"courses.{index}": str(error)}) from None
        if records.setdefault(record.key, record) != record:
            message = _("Two different courses have the key %(key)r.") % {"key": record.key}
            raise Refusal(409, "conflict", message, [{"field": f"courses.{index}.key", "message": message}])
        notes += [{"key": record.key, "message": message} for message in said]
    return records, notes


def left_alone(keys: list[str]) -> list[dict[str, str]]:
    message = _("This is one of the site’s own courses, so it was left alone.")
    return [{"key": key, "message": message} for key in hosted_keys(keys)]
