"""What the plugin's admin pages share."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from recommender.admin.outage import AnswersOutages

Routes = dict[str, tuple[str, Callable[..., HttpResponse]]]  # by name, a path and its view


class Pages(AnswersOutages):
    """An entry in the admin's menu with pages of its own, in place of the usual list and form."""

    def routes(self) -> Routes:
        """Each view checks its own permissions."""
        return {"changelist": ("", self.changelist_view)}

    def get_urls(self) -> list[URLPattern]:
        return [
            path(route, self.admin_site.admin_view(view), name=f"recommender_{self.opts.model_name}_{name}")
            for name, (route, view) in self.routes().items()
        ]

    def url(self, name: str, *args: Any, **query: Any) -> str:
        """`name` is as in "course_changelist"."""
        address = reverse(f"admin:recommender_{name}", args=args, current_app=self.admin_site.name)
        return f"{address}?{urlencode(query)}" if query else address

    def page(self, request: HttpRequest, template: str, title: str, /, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        context |= {"title": title, "opts": self.opts}
        return TemplateResponse(
            request, f"recommender/admin/{template}.html", self.admin_site.each_context(request) | context
        )

    def done(self, request: HttpRequest, message: str, level: int = messages.SUCCESS) -> HttpResponse:
        self.message_user(request, message, level)
        return HttpResponseRedirect(self.url(f"{self.opts.model_name}_changelist"))


def may(request: HttpRequest, permission: str) -> bool:
    return request.user.has_perm(f"recommender.{permission}")


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied
