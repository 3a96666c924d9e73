"""The weights page: sliders, a preview, and the log of changes."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from recommender import limits
from recommender.admin.lists import preview
from recommender.admin.pages import Pages, Routes, may, require
from recommender.admin.weight_forms import WeightsForm, differences
from recommender.engine.weights import Weights
from recommender.models import Experiment, Tuning

LOG_PAGE = 15


class DetailsForm(forms.Form):
    learner = forms.CharField(label=gettext_lazy("Learner"), max_length=limits.KEY_LENGTH, required=False)
    note = forms.CharField(label=gettext_lazy("Note for the log"), max_length=500, required=False)


class WeightsAdmin(Pages):
    def routes(self) -> Routes:
        return super().routes() | {"revert": ("<int:pk>/revert/", require_POST(self.revert))}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(self.has_view_permission(request))
        form = WeightsForm(request.POST or None, start=Tuning.current())
        details = DetailsForm(request.POST or request.GET)
        is_valid = all([form.is_valid(), details.is_valid()])
        if is_valid and "save" in request.POST:
            return self.save(request, form.weights, details.cleaned_data["note"])
        if is_valid and "test" in request.POST:
            return HttpResponseRedirect(self.url("experiment_add", **asdict(form.weights)))
        # A learner's reasons tell what they did.
        learner = details.cleaned_data.get("learner", "") if may(request, "view_profile") else ""
        return self.page(
            request,
            "weights",
            _("Weights"),
            form=form,
            details=details,
            learner=learner,
            testing=Experiment.objects.filter(ended=None).first(),
            **preview(learner, form.weights if is_valid else None),
            **log(request.GET.get("page")),
        )

    def save(self, request: HttpRequest, weights: Weights, note: str) -> HttpResponse:
        require(self.has_change_permission(request))
        if weights == Tuning.current():
            return self.done(request, _("These weights are already in use."), messages.INFO)
        Tuning.objects.create(weights=asdict(weights), author=request.user.get_username(), note=note)
        return self.done(request, _("The weights are saved. They apply from the next request."))

    def revert(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Go back to the weights that were in use before a change."""
        require(self.has_change_permission(request))
        change = get_object_or_404(Tuning, pk=pk)
        earlier = Tuning.objects.filter(pk__lt=change.pk).first()
        note = _("Back to before change %(number)s") % {"number": change.pk}
        return self.save(request, Weights(**earlier.weights if earlier else {}), note)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


def log(page_number: str | None) -> dict[str, Any]:
    page = Paginator(Tuning.objects.all(), LOG_PAGE).get_page(page_number)
    earlier = [tuning.weights for tuning in Tuning.objects.all()[page.start_index() : page.end_index() + 1]]
    earlier.append({})  # before the first change were the defaults
    pairs = zip(page, earlier, strict=False)
    return {"log": [(change, differences(old, change.weights)) for change, old in pairs], "log_page": page}
