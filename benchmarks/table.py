"""The benchmark's figures as a Markdown table."""

ROWS = {
    "Courses": "{courses:,}",
    "Learners": "{learners:,}",
    "Events": "{events:,}",
    "**Inside the view, median ms**": "",
    "The floor": "{floor:.2f}",
    "The plain recipe": "{plain:.2f}",
    "A fresh list (p99)": "{fresh:.2f} ({fresh_p99:.2f})",
    "Plain recipe ÷ fresh list": "{plain/fresh:.1f}×",
    "Fresh list ÷ floor": "{fresh/floor:.1f}×",
    "A repeated list": "{repeated:.2f}",
    "Plain recipe ÷ repeated list": "{plain/repeated:.1f}×",
    "Repeated list ÷ floor": "{repeated/floor:.1f}×",
    "The widget, fresh": "{widget:.2f}",
    "Similar courses, fresh": "{similar:.2f}",
    "Fresh, with 20 and 2,000 events": "{events_20:.2f}, {events_2000:.2f}",
    "With the host's visibility query: fresh, repeated": "{hosted:.2f}, {hosted_repeated:.2f}",
    "Fresh, when 2% of the catalog may be seen": "{narrow:.2f}",
    "Fresh ÷ floor, with that query: all visible, 2% visible": (
        "{hosted/hosted_floor:.1f}×, {narrow/hosted_floor:.1f}×"
    ),
    "Exact top 10 kept: all visible, 2% visible": "{kept:.1%}, {narrow_kept:.1%}",
    "**Over HTTP: median ms, requests/s**": "",
    "Floor": "{http_floor:.1f}, {rate_floor:,.0f}",
    "Plain recipe": "{http_plain:.1f}, {rate_plain:,.0f}",
    "Fresh list": "{http_fresh:.1f}, {rate_fresh:,.0f}",
    "Repeated list": "{http_repeated:.1f}, {rate_repeated:,.0f}",
    "**The rest**": "",
    "Added to saving an enrolment, a course (ms)": "{save_enrolment:.1f}, {save_course:.1f}",
    "Embedding, texts/s (times the plain recipe)": "{embed:.0f} ({embed/embed_plain:.1f}×)",
    "Mean cosine between the two vectors of a text": "{embed_cosine:.3f}",
    "Importing, events/s (times `bulk_create`)": "{import:,.0f} ({import/import_plain:.1f}×)",
    "Importing, peak MB": "{import_memory:.0f}",
    "Exporting, learners/s": "{export:,.0f}",
    "Training: seconds, peak MB": "{train:.0f}, {train_memory:,.0f}",
    "A web process above bare Django: resident, private MB": "{memory:.0f}, {memory_private:.0f}",
    "The slowest admin page (ms)": "{admin:.0f}",
}


class WithRatios(dict[str, float]):
    def __missing__(self, name: str) -> float:
        above, _, below = name.partition("/")
        if not below:
            raise KeyError(name)
        return self[above] / self[below]


def table(columns: dict[str, dict[str, float]]) -> str:
    rows = [["", *columns], ["---", *("---:" for _ in columns)]]
    rows += [
        [label, *(cell(template, figures) for figures in columns.values())]
        for label, template in ROWS.items()
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths, strict=True)) + " |" for row in rows)


def cell(template: str, figures: dict[str, float]) -> str:
    try:
        return template.format_map(WithRatios(figures))
    except KeyError:
        return "-"
