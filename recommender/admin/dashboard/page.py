from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from recommender.admin.dashboard.funnel import SURFACES, funnel
from recommender.admin.dashboard.quality import evaluation, quality
from recommender.admin.notices import FALLBACKS, notices
from recommender.admin.pages import Pages, require
from recommender.admin.tables import Table, number
from recommender.models import FallbackCount, Status
from recommender.services import health
from recommender.services.analytics.rolling import ROLLED_UP, SIMULATED
from recommender.services.analytics.variety import NEVER_SHOWN
from recommender.services.tracking.receipts import today
from recommender.wording import REASONS

USUAL_DAYS = 90


class PeriodForm(forms.Form):
    days = forms.TypedChoiceField(
        label=_("Period"), choices={30: _("30 days"), 90: _("90 days"), 365: _("A year")}, coerce=int
    )
    reason = forms.ChoiceField(label=_("Reason"), choices={"": _("All")} | REASONS, required=False)
    surface = forms.ChoiceField(label=_("List"), choices={"": _("All")} | SURFACES, required=False)


class DashboardAdmin(Pages):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(self.has_view_permission(request))
        form = PeriodForm({"days": USUAL_DAYS} | request.GET.dict())
        form.is_valid()  # what is not valid is left out
        only = {name: value for name, value in form.cleaned_data.items() if value}
        last, report = today(), health.report()
        first = last - timedelta(only.pop("days", USUAL_DAYS) - 1)
        counts = FallbackCount.objects.filter(day__gte=first).values_list("kind").annotate(Sum("count"))
        fallbacks = [(FALLBACKS.get(kind, kind), number(count)) for kind, count in sorted(counts)]
        return self.page(
            request,
            "dashboard",
            gettext("Dashboard"),
            form=form,
            health=report,
            notices=notices(report),
            fallbacks=Table([_("Fallback"), _("Requests")], fallbacks),
            rolled_up=Status.read(ROLLED_UP),
            simulated=Status.read(SIMULATED),
            never_shown=Status.read(NEVER_SHOWN),
            evaluation=evaluation(),
            **funnel(first, last, only),
            **quality(first, last),
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
