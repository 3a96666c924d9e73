"""Dates and times."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from recommender.sources.cleaning.text import Unreadable, one_line

DAY_AND_MONTH = re.compile(r"(?<![\w:./-])(\d\d?)([-/. ]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?![\d:])")
UNIX_TIME = re.compile(r"(\d{9,10})(?:(\d{3})|\.(\d+))?")
EXCEL_SERIAL = re.compile(r"[2-6]\d{4}([.,]\d+)?")  # 1954 to 2091
EXCEL_EPOCH = datetime(1899, 12, 30)
ZONE_HOURS = {
    "EST": -5,
    "EDT": -4,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "CET": 1,
    "CEST": 2,
}


class AmbiguousDate(Unreadable):
    """A date such as 01/02/2024, when nothing says whether the day or the month comes first."""


def shows_day_first(text: str) -> bool | None:
    """True for 31/01/2024, False for 01/31/2024, and None for a date that does not tell."""
    match = DAY_AND_MONTH.search(text)
    if match and (int(match[1]) > 12) != (int(match[3]) > 12):
        return int(match[1]) > 12
    return None


def to_date(value: object) -> date:
    return to_time(value).date()


def to_time(value: object, day_first: bool | None = None) -> datetime:
    """The moment, with a time zone only if the value has one."""
    text = one_line(value)
    if unix := UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(float(f"{unix[1]}.{unix[2] or unix[3] or 0}"), UTC)
    if EXCEL_SERIAL.fullmatch(text):
        return EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    with suppress(ValueError):
        if not text.isdigit() or len(text) == 8:
            return datetime.fromisoformat(text)
    with suppress(OverflowError, ArithmeticError):
        if len(text) < 100:
            return written_time(re.sub("[年月]", "-", text).replace("日", " "), day_first)
    raise Unreadable("is not a date")


def written_time(text: str, day_first: bool | None) -> datetime:
    from dateutil import parser

    numeric = DAY_AND_MONTH.search(text)
    evident = shows_day_first(text)
    if evident is not None and day_first not in (None, evident):
        raise Unreadable(f"is not a date with the {'day' if day_first else 'month'} first")
    # dateutil reads "GMT+2" as two hours behind, which is not what people mean by it.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
    try:
        # dateutil fills missing parts from the default, so two defaults reveal an incomplete date.
        moment, other = (
            parser.parse(text, default=default, dayfirst=bool(numeric and day_first), tzinfos=zone_offset)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
        moment.utcoffset()  # refuses an offset of a day or more
    except ValueError:
        raise Unreadable("is not a date") from None
    if moment != other:
        raise Unreadable("is not a whole date")
    if numeric and day_first is None and evident is None and moment.day != moment.month:
        raise AmbiguousDate("could have the day or the month first")
    return moment


def zone_offset(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        if name not in ZONE_HOURS:
            raise ValueError(name)
        return ZONE_HOURS[name] * 3600
    return offset
