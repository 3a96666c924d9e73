"""A course typed into the admin is cleaned as one from a file is."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from recommender.models import Course, Link
from recommender.models.cycles import refuse_cycle
from recommender.records import CourseRecord
from recommender.sources.cleaning import InvalidValue, clean_key, course_record
from recommender.wording import LEVELS


class LinesField(forms.CharField):
    """A list, with one item on each line."""

    def __init__(self, label: Any, help_text: Any) -> None:
        super().__init__(label=label, help_text=help_text, required=False, widget=forms.Textarea({"rows": 3}))

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class CourseForm(forms.ModelForm):
    """After validation, `record` is what to store."""

    tags = LinesField(_("Tags"), _("One on each line."))
    prerequisites = LinesField(_("Prerequisites"), _("Course keys, one on each line."))
    level = forms.ChoiceField(label=_("Level"), choices={"": "—"} | LEVELS, required=False)
    record: CourseRecord

    class Meta:
        widgets = dict.fromkeys(
            ("key", "title", "language", "url", "image", "group"), forms.TextInput({"class": "vTextField"})
        ) | {"titles": forms.Textarea({"rows": 2})}
        help_texts = {
            "key": _("How events name the course. It cannot be changed."),
            "titles": _('By language, as in {"es": "Título"}.'),
            "url": _("Where its card leads. Without one, the card is no link."),
            "group": _("Shared by the runs or translations of one course."),
            "active": _("Clear it to retire the course."),
        }

    def clean_key(self) -> str:
        try:
            return clean_key(self.cleaned_data["key"])
        except InvalidValue as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any]:
        values, notes = super().clean() or {}, list[str]()
        if self.errors:
            return values
        try:
            self.record = course_record({"key": self.instance.key} | values, notes)
        except InvalidValue as error:
            raise forms.ValidationError(str(error)) from None
        if notes:
            raise forms.ValidationError([note.removesuffix(", and was left empty") for note in notes])
        if self.instance.pk:
            self._keep_untouched_text()
        self._check_prerequisites()
        return values

    def _keep_untouched_text(self) -> None:
        """Stored text may speak of markup, and cleaning it again would take that for markup."""
        for name in ("description", "curriculum"):
            stored = getattr(self.instance, name)
            if self.cleaned_data[name].splitlines() == stored.splitlines():
                self.record = replace(self.record, **{name: stored})

    def _check_prerequisites(self) -> None:
        record = self.record
        course = Course(key=record.key, title=record.title, group=record.group)
        added = set(record.prerequisites) - set(self.instance.prerequisites)
        earlier = Course.objects.in_bulk(added, field_name="key")
        if unknown := sorted(added - earlier.keys()):
            self.add_error("prerequisites", _("No course has the key “%(key)s”.") % {"key": unknown[0]})
        refuse_cycle(list(earlier.values()), course, Link.objects.all())
