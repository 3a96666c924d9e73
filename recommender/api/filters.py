"""A list's length and filters, from the query string."""

import re
from functools import lru_cache

from django.core.validators import RegexValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from recommender import limits
from recommender.api.errors import invalid
from recommender.api.fields import KEY, Many, OneOf, Text
from recommender.engine.request import ANYTHING, Wanted
from recommender.records import Level

DEFAULT_K = 10
LANGUAGE = RegexValidator(
    r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$", _("Give a language code such as en or pt-BR.")
)


def any_of(child: serializers.Field, description: str) -> Many:
    return Many(
        child, limits.FILTER_VALUES, required=False, help_text=f"{description} Repeat it for several."
    )


def bound(description: str) -> serializers.FloatField:
    return serializers.FloatField(min_value=0, required=False, help_text=description)


class Filters(serializers.Serializer):
    k = serializers.IntegerField(
        min_value=1, max_value=limits.LIST_LENGTH, default=DEFAULT_K, help_text="Courses on a page."
    )
    language = any_of(Text(35, LANGUAGE), "The course's language code. A region is ignored.")
    level = any_of(OneOf(Level), "The course's level.")
    tag = any_of(Text(limits.TAG_LENGTH, KEY), "One of the course's tags, in any letter case.")
    min_duration = bound("In hours. A course of unknown duration is left out.")
    max_duration = bound("In hours. A course of unknown duration is left out.")
    min_price = bound("A course of unknown price is left out.")
    max_price = bound("0 finds free courses. A course of unknown price is left out.")


FIELDS = Filters().fields


def length_and_filters(query: QueryDict) -> tuple[int, Wanted]:
    given = tuple((name, tuple(values)) for name, values in query.lists() if name in FIELDS)
    return _checked(given) if given else (DEFAULT_K, ANYTHING)


@lru_cache(maxsize=512)
def _checked(given: tuple[tuple[str, tuple[str, ...]], ...]) -> tuple[int, Wanted]:
    """Apps use few combinations, so a request seldom meets the serializer."""
    data: dict[str, object] = {}
    for name, values in given:
        if isinstance(FIELDS[name], Many):
            data[name] = list(values)
        elif len(values) == 1:
            data[name] = values[0]
        else:
            raise invalid({name: str(_("Give this parameter exactly once."))})
    checked = Filters().run_validation(data)
    languages = tuple(re.split("[-_]", code)[0].lower() for code in checked.pop("language", ()))
    levels, tags = tuple(checked.pop("level", ())), tuple(checked.pop("tag", ()))
    return checked.pop("k"), Wanted(languages, levels, tags, **checked)
