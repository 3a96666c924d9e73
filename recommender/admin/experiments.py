"""A/B tests: start one, read it, and adopt an arm."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from recommender.admin.pages import Pages, Routes, may, require
from recommender.admin.tables import UNKNOWN, Table, number, percent
from recommender.admin.weight_forms import WeightsForm, differences
from recommender.models import Experiment, Tuning
from recommender.models.database import atomic
from recommender.services import experiments
from recommender.services.experiments import Estimate

SHOWN = 20


class ExperimentForm(forms.ModelForm):
    class Meta:
        model = Experiment
        fields = ("name", "goal")


class ExperimentAdmin(Pages):
    def routes(self) -> Routes:
        return super().routes() | {
            "add": ("add/", self.start),
            "end": ("<int:pk>/end/", require_POST(self.end)),
        }

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(self.has_view_permission(request))
        tests = [results(test) for test in Experiment.objects.all()[:SHOWN]]
        return self.page(
            request,
            "experiments",
            _("A/B tests"),
            tests=tests,
            confidence=percent(experiments.CONFIDENCE, places=0),
            can_start=self.has_add_permission(request) and not Experiment.objects.filter(ended=None).exists(),
        )

    def start(self, request: HttpRequest) -> HttpResponse:
        require(self.has_add_permission(request))
        data, current, proposed = request.POST or None, Tuning.current(), WeightsForm(request.GET)
        form = ExperimentForm(data)
        a = WeightsForm(data, start=current, prefix="a")
        b = WeightsForm(data, start=proposed.weights if proposed.is_valid() else current, prefix="b")
        if all([form.is_valid(), a.is_valid(), b.is_valid()]):
            form.instance.a, form.instance.b = asdict(a.weights), asdict(b.weights)
            try:
                with atomic():
                    test = form.save()
            except IntegrityError:
                form.add_error(None, _("Another test is running. End it first."))
            else:
                self.log_addition(request, test, _("Started."))
                return self.done(request, _("The test has started."))
        return self.page(request, "experiment_form", _("Start an A/B test"), form=form, arms={"A": a, "B": b})

    def end(self, request: HttpRequest, pk: int) -> HttpResponse:
        arm = request.POST.get("adopt")
        require(self.has_change_permission(request) and (not arm or may(request, "change_tuning")))
        test = get_object_or_404(Experiment, pk=pk)
        if test.ended:
            return self.done(request, _("That test has already ended."), messages.WARNING)
        if arm in ("a", "b"):
            experiments.adopt(test, arm, request.user.get_username())
            message = _("The test has ended, and the weights of %(arm)s serve everyone.") % {
                "arm": arm.upper()
            }
        else:
            experiments.stop(test)
            message = _("The test has ended, and the saved weights serve everyone.")
        self.log_change(request, test, message)
        return self.done(request, message)


def results(test: Experiment) -> dict[str, Any]:
    tallies = [test.tallies.get(arm, {}) for arm in "ab"]
    winner, lift = experiments.outcome_of(*(tally.get(test.goal, 0) for tally in tallies))
    rows: list[list[object]] = [
        [_("Learners who saw a recommendation"), *(number(tally.get("shown", 0)) for tally in tallies)]
    ]
    for stage, label in Experiment.Goal.choices:
        rows.append(
            [label, *(_share(tally[stage], tally["shown"]) if tally else UNKNOWN for tally in tallies)]
        )
    return {
        "test": test,
        "changes": differences(test.a, test.b),
        "winner": winner,
        "lift": lift and _interval(lift),
        "counting": experiments.is_counting(test),
        "table": Table(["", "A", "B"], rows),
    }


def _share(successes: int, learners: int) -> str:
    return _interval(experiments.share(successes, learners))


def _interval(estimate: Estimate) -> str:
    texts = {name: percent(value) for name, value in estimate._asdict().items()}
    return _("%(value)s (%(low)s to %(high)s)") % texts
