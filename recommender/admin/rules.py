"""Editorial rules, learning paths and prerequisites."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.admin.outage import AnswersOutages
from recommender.models import Rule
from recommender.wording import LEVELS


class RuleForm(forms.ModelForm):
    level = forms.ChoiceField(label=_("Level"), choices={"": _("Any level")} | LEVELS, required=False)
    group = forms.ChoiceField(label=_("Only for the group"), required=False)

    class Meta:
        help_texts = {
            "action": _(
                "Pin puts a course first, and boost raises it: both are labelled as an editor’s pick. "
                "Bury puts it last, and block takes it out."
            ),
            "tag": _("As courses spell it, in any letter case."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if field := self.fields.get("group"):
            # The group of a saved rule stays on offer, or losing it would widen the rule to everyone.
            names = {*Group.objects.values_list("name", flat=True), self.instance.group, ""}
            field.choices = [(name, name or _("Everyone")) for name in sorted(names)]  # type: ignore[attr-defined]


class RuleAdmin(AnswersOutages):
    form = RuleForm
    list_display = ["__str__", "audience", "starts", "ends", "in_force", "note"]
    list_filter = ["action"]
    list_select_related = ["course"]
    search_fields = ["course__title", "tag", "note"]
    autocomplete_fields = ["course"]
    fieldsets = [
        (None, {"fields": ["action", "note"]}),
        (_("For the courses that match all of these"), {"fields": ["course", "tag", "level"]}),
        (_("Who and when"), {"fields": ["group", "starts", "ends"]}),
    ]

    @admin.display(description=_("audience"))
    def audience(self, rule: Rule) -> str:
        return rule.group or str(_("Everyone"))

    @admin.display(description=_("in force"), boolean=True)
    def in_force(self, rule: Rule) -> bool:
        now = timezone.now()
        return (rule.starts or now) <= now and (rule.ends is None or now < rule.ends)


class LinkAdmin(AnswersOutages):
    list_display = ["__str__", "kind"]
    list_filter = ["kind"]
    list_select_related = ["first", "second"]
    search_fields = ["first__title", "second__title"]
    autocomplete_fields = ["first", "second"]
    radio_fields = {"kind": admin.VERTICAL}
