"""The admin's pages while the plugin's database is down."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.translation import gettext as _

from recommender.services.guard import Unavailable

logger = logging.getLogger(__name__)


class AnswersOutages(admin.ModelAdmin):
    @property
    def urls(self) -> list[URLPattern]:
        patterns = self.get_urls()
        for pattern in patterns:
            pattern.callback = self._answering(pattern.callback)
        return patterns

    def _answering(self, view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            try:
                return view(request, *args, **kwargs)
            except (OperationalError, InterfaceError, Unavailable) as error:
                logger.warning("The recommender's database is unavailable: %s", error)
                title = _("The recommender's database does not answer. Try again in a moment.")
                context = self.admin_site.each_context(request) | {"title": title}
                return TemplateResponse(request, "admin/base_site.html", context, status=503)

        return answer
