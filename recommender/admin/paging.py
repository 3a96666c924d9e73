"""Lists of tables that are too large to count."""

from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator

from recommender.admin.pages import Pages


class CappedPaginator(Paginator):
    cap = 10_000
    object_list: Any

    @cached_property
    def count(self) -> int:
        return self.object_list.order_by().values("pk")[: self.cap].count()


class LargeList(Pages):
    paginator = CappedPaginator
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    actions = None

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return "\0" not in value and super().lookup_allowed(lookup, value, request)

    def has_delete_permission(self, request: Any, obj: Any = None) -> bool:
        return False
