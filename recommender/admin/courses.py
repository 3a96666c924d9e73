"""The plugin's copy of the catalog. Vectors are in a table of their own, which no page shows."""

from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from recommender.admin.course_form import CourseForm
from recommender.admin.notices import encoder_notices
from recommender.admin.pages import Routes
from recommender.admin.paging import LargeList
from recommender.admin.upload import upload
from recommender.conf import config
from recommender.models import Course, Embedding
from recommender.models.courses import RECORD_FIELDS
from recommender.models.vectors import waiting_courses
from recommender.records import Source
from recommender.services.analytics.variety import never_shown
from recommender.services.courses import save_courses


class AttentionFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("waiting", _("Waiting for an embedding")),
            ("failed", _("Could not be embedded")),
            ("never_shown", _("Never shown")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Course]) -> QuerySet[Course]:
        model = config().MODEL
        match self.value():
            case "waiting":
                return queryset & waiting_courses(model)
            case "failed":
                failed = Embedding.objects.filter(model=model).exclude(error="")
                return queryset.filter(pk__in=failed.values("course"))
            case "never_shown":
                return never_shown(queryset)
        return queryset


class CourseAdmin(LargeList):
    form = CourseForm
    fields = [*RECORD_FIELDS, "source", "embedding"]
    list_display = ["title", "key", "level", "language", "source", "active", "embedding"]
    list_filter = [AttentionFilter, "active", "level", "source"]
    search_fields = ["title"]
    search_help_text = _("Words of a title, or a whole key.")
    ordering = ["-pk"]

    def routes(self) -> Routes:
        return {"upload": ("upload/", lambda request: upload(self, request))}

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), *admin.ModelAdmin.get_urls(self)]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Course]:
        current = Embedding.objects.filter(
            course=OuterRef("pk"), model=config().MODEL, text_hash=OuterRef("text_hash")
        )
        return super().get_queryset(request).annotate(embedding_error=Subquery(current.values("error")))

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return search(queryset, search_term), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"notices": encoder_notices})

    def get_readonly_fields(self, request: HttpRequest, obj: Course | None = None) -> list[str]:
        return ["source", "embedding", *(["key"] if obj else [])]

    def has_change_permission(self, request: HttpRequest, obj: Course | None = None) -> bool:
        return super().has_change_permission(request) and not (obj and obj.source == Source.HOST)

    def save_model(self, request: HttpRequest, obj: Course, form: Any, change: bool) -> None:
        save_courses([form.record], Source(obj.source))
        obj.pk = Course.objects.get(key=form.record.key).pk

    @admin.display(description=_("embedding"))
    def embedding(self, course: Course) -> Any:
        error = getattr(course, "embedding_error", None)
        if error is None:
            return _("Waiting") if course.active else _("Not needed")
        return _("Failed: %(error)s") % {"error": error} if error else _("Ready")


def search(courses: QuerySet[Course], text: str) -> QuerySet[Course]:
    if not (words := text.replace("\0", " ").split()):
        return courses
    return courses.filter(Q(*(("title__icontains", word) for word in words)) | Q(key=" ".join(words)))
