"""Prices and durations."""

import re
import unicodedata
from datetime import timedelta
from decimal import Decimal

from recommender.sources.cleaning.text import Unreadable, one_line

MAX_PRICE = 10**8
MAX_HOURS = 10**5
FREE = re.compile(r"free\b|gratis|gratuit|kostenlos|免费", re.IGNORECASE)
# Spreadsheets' errors hold digits too, as in "#DIV/0!" and "Err:502".
PRICE = re.compile(r"[^\d(−#:-]{0,5}(\d[\d.,'’ ]*|\.\d+)(?:-|[^\d%-]{0,8})")
GROUPED = re.compile(r"([1-9]\d{0,2}([.,'’ ])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?")
NUMBER = r"\d+(?:[.,]\d+)?"
QUANTITY = re.compile(rf"({NUMBER})(?: ?(?:[-–—]|to) ?({NUMBER}))? ?(?:total )?([^\W\d]*)")
EXPONENT = re.compile(r"\d(?:\.\d+)?[eE][-+]?\d\d?")
BARE_AMOUNT = re.compile(rf"(?:~|about|approx\.?)? ?{NUMBER}(?: ?(?:[-–—]|to) ?{NUMBER})?\+?")
CLOCK = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d))?")
HOURS_IN = {
    r"|h|hrs?|hours?|horas?|heures?|stunden?|std|个?小时|学时|课时": 1.0,
    r"m|mins?|minut[eo]s?|minuten|分钟": 1 / 60,
    r"s|secs?|seconds?": 1 / 3600,
}
WEEKS = re.compile(r"weeks?|wks?")
WEEKLY = re.compile(r"(per|a|/) ?(week|wk)|weekly")


def plain_digits(value: object) -> str:
    """The value as text, without full-width digits or an exponent."""
    text = unicodedata.normalize("NFKC", one_line(value))
    return format(Decimal(text), "f") if EXPONENT.fullmatch(text) else text


def to_price(value: object) -> Decimal:
    text = plain_digits(value)
    if FREE.match(text):
        return Decimal(0)
    match = PRICE.fullmatch(text) if len(text) < 60 else None
    if not match or re.search(r"\d[kKM]\b", text):
        raise Unreadable("is not a price")
    digits = match[1].rstrip(" .,")
    if isinstance(value, str) and (grouped := GROUPED.fullmatch(digits)):
        if re.fullmatch(r"\d+\.\d{3}", digits):
            raise Unreadable("could have a decimal point or a thousands separator")
        digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    digits = digits.replace(",", ".")
    if not re.fullmatch(r"\d*\.?\d+", digits) or Decimal(digits) >= MAX_PRICE:
        raise Unreadable(f"is not a price below {MAX_PRICE:,}")
    return Decimal(digits).quantize(Decimal("0.01"))


def to_hours(value: object) -> float:
    """Hours of study. A bare number is hours, and a range counts as its middle."""
    if isinstance(value, timedelta):
        hours = value.total_seconds() / 3600
    elif clock := CLOCK.fullmatch(text := plain_digits(value).lower()[:200]):
        hours = sum(int(part) / 60**place for place, part in enumerate(clock.groups("0")))
    else:
        hours = hours_in_words(re.sub(r"(\d) ?h ?(\d\d)$", r"\1h \2m", text.removeprefix("pt")))
    if not 0 <= hours < MAX_HOURS:
        raise Unreadable(f"is not between 0 and {MAX_HOURS:,} hours")
    return round(hours, 4)


def hours_in_words(text: str) -> float:
    if re.search(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3}(?!\d)| \d{3}|\.\d{3}[.,])", text):
        raise Unreadable("could have a decimal comma or a thousands separator")
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    hours, weeks = [], 0.0
    for low, high, unit in QUANTITY.findall(text):
        amount = (float(low.replace(",", ".")) + float((high or low).replace(",", "."))) / 2
        factor = next((factor for units, factor in HOURS_IN.items() if re.fullmatch(units, unit)), None)
        if WEEKS.fullmatch(unit):
            weeks = amount
        elif factor is None or not (unit or BARE_AMOUNT.fullmatch(text)):
            raise Unreadable("does not give hours of study")
        else:
            hours.append(amount * factor)
    # "6 weeks" alone is a span of the calendar, and says nothing of the hours in it.
    if not hours or bool(weeks) != bool(WEEKLY.search(text)) or text.startswith(("-", "−", "(")):
        raise Unreadable("does not give hours of study")
    return sum(hours) * (weeks or 1)
