"""A file's dates, with the day and the month in one order throughout."""

import re
from datetime import datetime
from functools import cached_property, lru_cache

from recommender.sources.cleaning.text import Unreadable
from recommender.sources.cleaning.times import AmbiguousDate, shows_day_first, to_time
from recommender.sources.files.report import BadFile, Report
from recommender.sources.files.table import Table

DATE_ORDERS = {"day-first": True, "month-first": False}
DATE_AND_CLOCK = re.compile(r"(\d+[-/.]\d+[-/.]\d+),? (\d\d?:\d\d[\d: APMapm]*)")


class Dates:
    def __init__(self, table: Table, fields: list[str], order: str | None) -> None:
        if order and order not in DATE_ORDERS:
            raise BadFile(f"The order of dates is {' or '.join(DATE_ORDERS)}, and not {order!r}.")
        self.table = table
        self.places = [place for field in fields for place in table.positions.get(field, [])]
        self.day_first = DATE_ORDERS.get(order or "")
        self.remembered = lru_cache(2**17)(self.parse)

    def read(self, text: str) -> datetime:
        # Parsing is slow, but a long file repeats its days and its times of day.
        if parts := DATE_AND_CLOCK.fullmatch(text):
            clock = self.remembered(f"2000-01-01 {parts[2]}")
            return datetime.combine(self.remembered(parts[1]), clock.timetz())
        return self.parse(text)

    def parse(self, text: str) -> datetime:
        try:
            return to_time(text, self.day_first)
        except AmbiguousDate as error:
            if self.evident_order is None:
                raise Unreadable(
                    f"{error} (say which with --dates day-first or --dates month-first)"
                ) from None
            return to_time(text, self.evident_order)

    @cached_property
    def evident_order(self) -> bool | None:
        """Whether the day comes first, if the dates that can be read only one way all agree."""
        rows = self.table.rows(Report())
        orders = {shows_day_first(cells[place]) for _, cells in rows for place in self.places}
        orders.discard(None)
        return orders.pop() if len(orders) == 1 else None
