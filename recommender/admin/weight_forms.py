"""A set of weights as a form, and in words."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from recommender.engine.weights import FAMILIES, RANGES, Weights
from recommender.wording import SHARES

LABELS = {family: SHARES[family] for family in FAMILIES} | {
    "half_life_days": _("Half-life in days"),
    "diversity": _("Diversity"),
    "exploration": _("Exploration"),
}
HELP = {
    "topic": _("Like the learner’s courses in text and tags."),
    "together": _("Taken by the same learners."),
    "next": _("Taken right after the learner’s latest courses."),
    "popular": _("Taken by many, ever or lately."),
    "fresh": _("Newly published."),
    "fit": _("In the learner’s language, at their level or one up."),
    "half_life_days": _("After this long, what a learner did counts half."),
    "diversity": _("How hard a list avoids courses that are alike."),
    "exploration": _("The share of places kept for something different."),
}


class WeightsForm(forms.Form):
    def __init__(self, data: Any = None, *, start: Weights | None = None, prefix: str | None = None) -> None:
        super().__init__(data, initial=asdict(start) if start else None, prefix=prefix)
        for name, (low, high) in RANGES.items():
            slider_step = "1" if name == "half_life_days" else "0.05"
            self.fields[name] = forms.FloatField(
                label=LABELS[name],
                help_text=HELP[name],
                min_value=low,
                max_value=high,
                widget=forms.NumberInput({"data-slider-step": slider_step}),
            )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data[family] for family in FAMILIES):
            raise forms.ValidationError(_("At least one of the first six weights must be above zero."))

    @property
    def weights(self) -> Weights:
        return Weights(**self.cleaned_data)


def differences(old: Mapping[str, float], new: Mapping[str, float]) -> list[str]:
    """Of two stored sets, as in "Popular: 1 → 0.5"."""
    before, after = (asdict(Weights(**weights)) for weights in (old, new))
    return [
        f"{label}: {number_format(f'{before[name]:g}')} → {number_format(f'{after[name]:g}')}"
        for name, label in LABELS.items()
        if before[name] != after[name]
    ]
