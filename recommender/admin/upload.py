"""`recommender_import`, as a page."""

import shutil
from tempfile import NamedTemporaryFile
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from recommender import limits
from recommender.admin.pages import Pages, may, require
from recommender.sources.files import UTF8, BadFile, Imported, import_file, parse_columns

CONTENTS = {"courses": _("Courses"), "events": _("Events")}
PERMISSIONS = {"courses": ("add_course", "change_course"), "events": ("add_event",)}


class UploadForm(forms.Form):
    file = forms.FileField(label=_("File"), help_text=_("CSV or xlsx."), allow_empty_file=True)
    contents = forms.ChoiceField(label=_("It holds"), choices=CONTENTS)
    columns = forms.CharField(
        label=_("Columns"),
        help_text=_("For headers that are not recognised: one field=header on each line, as in title=Name."),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    encoding = forms.CharField(label=_("Encoding"), initial=UTF8, max_length=50)
    dates = forms.ChoiceField(
        label=_("A date such as 01/02/2024"),
        choices={"": _("Tell from the file"), "day-first": _("Day first"), "month-first": _("Month first")},
        required=False,
    )

    def __init__(self, allowed: list[str], *args: Any) -> None:
        super().__init__(*args)
        self.fields["contents"].choices = {name: CONTENTS[name] for name in allowed}  # type: ignore[attr-defined]

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > limits.UPLOAD_BYTES:
            message = _("The file is over %(limit)s MB. Split it, or use the command recommender_import.")
            raise forms.ValidationError(message, params={"limit": limits.UPLOAD_BYTES // 2**20})
        return self.cleaned_data["file"]

    def run(self, dry_run: bool) -> Imported | None:
        given = self.cleaned_data
        with NamedTemporaryFile() as copy:
            shutil.copyfileobj(given["file"], copy)
            copy.flush()
            try:
                columns = parse_columns(given["columns"].splitlines())
                return import_file(
                    given["contents"], copy.name, columns, given["encoding"], given["dates"] or None, dry_run
                )
            except BadFile as error:
                self.add_error(None, [str(error), gettext("Nothing was stored.")])
                return None


def upload(pages: Pages, request: HttpRequest) -> HttpResponse:
    allowed = [name for name, needed in PERMISSIONS.items() if all(may(request, one) for one in needed)]
    require(bool(allowed))
    form = UploadForm(allowed, *((request.POST, request.FILES) if request.method == "POST" else ()))
    imported = form.run(dry_run="store" not in request.POST) if form.is_valid() else None
    return pages.page(request, "upload", gettext("Upload a file"), form=form, imported=imported)
