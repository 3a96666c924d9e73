from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from lms_site.models import Course, Enrolment, Lesson, Tag

admin.site.site_header = admin.site.site_title = "Lantern administration"


class LessonInline(admin.TabularInline):
    model = Lesson


@admin.register(Course)
class CourseAdmin(admin.ModelAdmin):
    list_display = ["title", "level", "language", "is_published", "enrolment_open", "is_sample"]
    list_filter = ["is_published", "is_sample", "level", "language"]
    search_fields = ["title", "key"]
    autocomplete_fields = ["tags", "prerequisites"]
    inlines = [LessonInline]

    def get_readonly_fields(self, request: HttpRequest, obj: Course | None = None) -> list[str]:
        return ["key"] if obj else []  # learners' histories refer to it

    def get_prepopulated_fields(self, request: HttpRequest, obj: Course | None = None) -> dict[str, Any]:
        return {} if obj else {"key": ["title"]}


@admin.register(Tag)
class TagAdmin(admin.ModelAdmin):
    search_fields = ["name"]


@admin.register(Enrolment)
class EnrolmentAdmin(admin.ModelAdmin):
    list_display = ["user", "course", "status", "enrolled_at", "completed_at"]
    list_filter = ["status"]
    search_fields = ["user__username", "course__title"]
    autocomplete_fields = ["user", "course"]
