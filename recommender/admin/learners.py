"""One learner: their list, a course's verdict, and their data. Keys can be URLs, so they go in the query."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from recommender import limits
from recommender.admin.lists import preview
from recommender.admin.pages import Routes, may, require
from recommender.admin.paging import LargeList
from recommender.admin.tables import UNKNOWN, Table, link
from recommender.admin.verdict import explain
from recommender.models import Course, Event, Profile
from recommender.records import Kind
from recommender.services import erasure
from recommender.wording import ACTIONS

EVENTS_SHOWN = 20


class LookUpForm(forms.Form):
    learner = forms.CharField(label=_("Learner"), max_length=limits.KEY_LENGTH)
    course = forms.CharField(label=_("Course"), max_length=limits.TITLE_LENGTH, required=False)


class LearnerAdmin(LargeList):
    list_display = ["key", "personalised", "goal"]
    list_display_links = None
    search_fields = ["learner"]
    search_help_text = _("The start of a learner’s key.")
    ordering = ["learner"]

    def routes(self) -> Routes:
        return super().routes() | {
            "look_up": ("look-up/", self.look_up),
            "export": ("export/", self.export),
            "erase": ("erase/", self.erase),
        }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Profile]:
        return super().get_queryset(request).only("personalised", "goal")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        start = search_term.strip()
        return queryset.filter(learner__startswith=start) if start else queryset, False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Profile | None = None) -> bool:
        return False

    @admin.display(description=_("learner"))
    def key(self, profile: Profile) -> str:
        return link(self.url("profile_look_up", learner=profile.learner), profile.learner)

    def look_up(self, request: HttpRequest) -> HttpResponse:
        require(self.has_view_permission(request))
        form, found = LookUpForm(request.GET or None), {}
        if form.is_valid():
            learner, course = form.cleaned_data["learner"], form.cleaned_data["course"]
            found = {
                "learner": learner,
                "profile": self.get_queryset(request).filter(learner=learner).first(),
                "events": latest_events(learner),
                "verdict": course and explain(learner, course),
                **preview(learner),
            }
        return self.page(request, "learner", gettext("Why this, and why not?"), form=form, **found)

    def export(self, request: HttpRequest) -> HttpResponse:
        require(self.has_view_permission(request))
        return JsonResponse(
            erasure.export(named_learner(request)),
            json_dumps_params={"indent": 2},
            headers={"Content-Disposition": 'attachment; filename="learner.json"'},
        )

    def erase(self, request: HttpRequest) -> HttpResponse:
        require(may(request, "delete_profile"))
        learner = named_learner(request)
        if request.method != "POST":
            return self.page(request, "erase", gettext("Erase a learner"), learner=learner)
        rows = erasure.erase(learner)
        LogEntry.objects.create(
            user_id=request.user.pk,  # type: ignore[misc]
            content_type=ContentType.objects.get_for_model(Profile),
            object_repr=gettext("An erased learner"),  # the log must not keep the key
            action_flag=DELETION,
        )
        message = ngettext("Erased %(count)s record.", "Erased %(count)s records.", rows)
        return self.done(request, message % {"count": rows})


def named_learner(request: HttpRequest) -> str:
    if not (form := LookUpForm(request.GET)).is_valid():
        raise Http404
    return form.cleaned_data["learner"]


def latest_events(learner: str) -> Table:
    events = Event.objects.filter(learner=learner).order_by(F("time").desc(nulls_last=True), "-pk")
    latest = list(events.values_list("course", "kind", "time__date")[:EVENTS_SHOWN])
    titles = dict(Course.objects.filter(key__in=[row[0] for row in latest]).values_list("key", "title"))
    rows = [(titles.get(key, key), ACTIONS[Kind(kind)], day or UNKNOWN) for key, kind, day in latest]
    return Table([_("Course"), _("Event"), _("Day")], rows)
