"""Serializer fields that take what the schema says and no more, and that refuse a large value unread."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from enum import StrEnum
from typing import Any

from django.core.validators import MaxLengthValidator, RegexValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from recommender import limits
from recommender.sources.cleaning import clean_key

KEY = RegexValidator(
    r"^[^\x00-\x20\x85\s][^\x00]*$", gettext_lazy("It must not start with a space, or contain NUL.")
)
DAY = re.compile(r"\d{4}-\d\d-\d\d")
MOMENT = re.compile(rf"{DAY.pattern}T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", re.IGNORECASE)
EARLIEST, LATEST = datetime(1969, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)


class Input(serializers.Serializer):
    def to_internal_value(self, data: Any) -> Any:
        for name in data if isinstance(data, Mapping) else ():
            if name not in self.fields:  # or a misspelt field would be lost in silence
                message = _("Unknown field. Use %(names)s.") % {"names": ", ".join(self.fields)}
                raise serializers.ValidationError({name: message})
        return super().to_internal_value(data)


class Text(serializers.CharField):
    def __init__(self, max_length: int, *patterns: RegexValidator, **options: Any) -> None:
        super().__init__(max_length=max_length, trim_whitespace=False, allow_blank=not patterns, **options)
        self.validators = [MaxLengthValidator(max_length), *patterns]

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        if len(data) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return data


class Key(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(limits.KEY_LENGTH, KEY, **options)

    def run_validation(self, *data: Any) -> Any:
        key = super().run_validation(*data)
        return key and clean_key(key)


class Many(serializers.ListField):
    def __init__(self, child: serializers.Field, max_length: int, **options: Any) -> None:
        super().__init__(child=child, max_length=max_length, **options)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


class ByLanguage(serializers.DictField):
    def to_internal_value(self, data: Any) -> dict[str, Any]:
        if isinstance(data, dict) and len(data) > limits.TRANSLATED_TITLES:
            message = _("Give at most %(limit)d languages.") % {"limit": limits.TRANSLATED_TITLES}
            raise serializers.ValidationError(message)
        return super().to_internal_value(data)


class OneOf(serializers.ChoiceField):
    def __init__(self, members: type[StrEnum], **options: Any) -> None:
        super().__init__([member.value for member in members], **options)

    def to_internal_value(self, data: Any) -> str:
        if not (isinstance(data, str) and data in self.choices):  # DRF would echo a value of any size
            raise serializers.ValidationError(_("Use one of %(names)s.") % {"names": ", ".join(self.choices)})
        return data


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Number(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if isinstance(data, str | bool):
            self.fail("invalid")
        return super().to_internal_value(data)


class Day(serializers.DateField):
    def to_internal_value(self, data: Any) -> date:
        with suppress(ValueError):
            if isinstance(data, str) and DAY.fullmatch(data):
                return date.fromisoformat(data)
        raise serializers.ValidationError(_("Give a date such as 2025-01-31."))


class Moment(serializers.DateTimeField):
    """It needs its offset: a phone's time zone cannot be guessed."""

    def to_internal_value(self, data: Any) -> datetime:
        with suppress(ValueError):
            if isinstance(data, str) and MOMENT.fullmatch(data):
                return min(max(datetime.fromisoformat(data.upper()), EARLIEST), LATEST).astimezone(UTC)
        raise serializers.ValidationError(_("Give a time with its offset, such as 2025-01-31T09:30:00Z."))
