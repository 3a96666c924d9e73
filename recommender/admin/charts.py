"""The geometry of the charts. Templates draw it as SVG, and so escape every label.

Places are percentages, so that a chart fits any width while its text keeps its size.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from django.utils.formats import date_format

from recommender.admin.tables import Table, number

GRID_LINES = 4
DAY_LABELS = 3
Series = Mapping[date, float | None]


def line_chart(
    title: object, lines: Mapping[Any, Series], first: date, last: date, text: Callable[..., str] = number
) -> dict[str, Any]:
    """For `recommender/admin/chart.html`. `text` words a value."""
    known = {
        label: {day: value for day, value in sorted(series.items()) if value is not None}
        for label, series in lines.items()
    }
    days = sorted({day for series in known.values() for day in series})
    highest = max((value for series in known.values() for value in series.values()), default=0)
    step = _round_up(highest / GRID_LINES, least=1 if text is number else 0.01)
    span = max((last - first).days, 1)

    def x(day: date) -> str:
        return f"{100 * (day - first).days / span:.2f}"

    def y(value: float) -> str:
        return f"{100 - 100 * value / (step * GRID_LINES):.2f}"

    labelled = (first + timedelta(span * place // (DAY_LABELS - 1)) for place in range(DAY_LABELS))
    return {
        "title": title,
        "lines": [
            {"label": label, "points": [(x(day), y(value)) for day, value in series.items()]}
            for label, series in known.items()
        ],
        "grid": [(y(step * line), text(step * line)) for line in range(GRID_LINES + 1)],
        "days": [(x(day), date_format(day, "j M")) for day in labelled],
        "table": Table(
            ["", *known], [[day, *(text(one.get(day)) for one in known.values())] for day in days]
        ),
    }


def signed_bars(values: Sequence[float]) -> list[dict[str, Any]]:
    """Bars that share an axis, and go left of it when negative."""
    low, high = min(*values, 0), max(*values, 0)
    scale = 100 / (high - low or 1)
    return [
        {"x": f"{(min(value, 0) - low) * scale:.2f}", "width": f"{abs(value) * scale:.2f}", "loss": value < 0}
        for value in values
    ]


def _round_up(value: float, least: float) -> float:
    """To a round number, from `least` up."""
    if value <= least:
        return least
    power = 10 ** math.floor(math.log10(value))
    factors = (1, 2, 2.5 if power >= 10 * least else 3, 5, 10)
    return next(power * factor for factor in factors if power * factor >= value)
