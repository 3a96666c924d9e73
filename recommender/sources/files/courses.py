"""Course files."""

from recommender import limits
from recommender.records import CourseRecord
from recommender.sources.cleaning import InvalidValue, course_record
from recommender.sources.cleaning.course import TAG_SEPARATORS
from recommender.sources.cleaning.text import Unreadable, as_text, is_blank, items, shown, split_list
from recommender.sources.files.course_keys import CourseRow, digest, with_keys
from recommender.sources.files.dates import Dates
from recommender.sources.files.events import EVENTS
from recommender.sources.files.export import unescape
from recommender.sources.files.headers import Columns, Layout
from recommender.sources.files.keys import key_in
from recommender.sources.files.report import BadFile, Report
from recommender.sources.files.sheets import UTF8
from recommender.sources.files.table import FilePath, Table, open_table

COURSES = Layout(
    names={
        # A column called "course" is the title, unless another one is.
        "title": "title fullname longname displayname name titel titre titulo course",
        "key": "key courseid id code slug shortname idnumber coursenumber courseno uuid sku course",
        "description": "headline summary shortdescription description longdescription fulldescription"
        " overview about beschreibung descripcion",
        "curriculum": "curriculum syllabus outline",
        "tags": "tags tag keywords subject subjects category categories categoryname categorypath subcategory"
        " topic topics skills",
        "level": "level difficulty difficultylevel skilllevel niveau nivel",
        "language": "language lang locale sprache langue idioma",
        "duration": "duration durationhours durationh hours contentduration length time",
        "minutes": "minutes durationminutes durationmins durationmin",
        "effort": "effort",
        "price": "price priceusd priceeur pricegbp cost fee preis prix precio",
        "url": "url link",
        "image": "image imageurl thumbnail thumbnailurl",
        "group": "group",
        "prerequisites": "prerequisites prerequisite",
        "published": "published publishedat publishedon publisheddate publishedtimestamp publishdate"
        " datepublished releasedate createdat created timecreated",
        "active": "active isactive visible ispublished status workflowstate",
        "provider": "provider institution organization organisation university org",
    },
    needs=(("key", "title"),),
    joined=("description", "curriculum", "tags"),
    prefix="course",
    max_bytes=limits.COURSE_FILE_BYTES,
)
DESCRIBING = {"description", "curriculum", "tags", "level", "language", "price", "image"}


def read_courses(
    path: FilePath,
    columns: Columns | None = None,
    encoding: str = UTF8,
    dates: str | None = None,
    report: Report | None = None,
) -> list[CourseRecord]:
    """The file's different courses, in its order. Raises BadFile."""
    report = report or Report()
    table = open_table(path, COURSES, columns or {}, encoding, report)
    if not {"key", "title"} & set(columns or ()):
        refuse_events(table)
    if "key" not in table.positions:
        report.layout.append("No column holds the key, so keys were made from addresses or titles.")
    date_reader = Dates(table, ["published"], dates)
    records = []
    rows = [course_row(table, line, cells, report) for line, cells in table.rows(report)]
    for row in with_keys(rows, report):
        notes: list[str] = []
        try:
            records.append(course_record(raw_values(row, date_reader, notes), notes))
        except InvalidValue as error:
            field = str(error).partition(":")[0]
            way_out = (
                f" Correct it, or leave the column out with --column {field}=" if field in row.values else ""
            )
            raise BadFile(f"{error}.{way_out}", row.line) from None
        for note in notes:
            report.note(row.line, note)
    return records


def refuse_events(table: Table) -> None:
    """Read as courses, a file of events would overwrite the real ones with nothing but their keys."""
    as_events = EVENTS.match(table.header, {})
    if not EVENTS.missing(as_events) and not DESCRIBING & set(table.positions):
        learner, course = (table.header[as_events[field][0]] for field in ("learner", "course"))
        raise BadFile(
            f"this looks like a file of events, with learners in {shown(learner)}. Import it as events. "
            f"If it does list courses, name their key, as in --column key={course}.",
            table.line,
        )


def course_row(table: Table, line: int, cells: list[str], report: Report) -> CourseRow:
    values = {
        # NUL is removed from every cell, so it can keep a joined field's cells apart.
        field: "\0".join(unescape(as_text(cells[place])) for place in places)
        for field, places in table.positions.items()
    }
    if not values.get("key") and not values.get("title", "").strip():
        raise BadFile("the row has neither a key nor a title. Give it one, or delete the row.", line)
    try:
        key = key_in(cells[table.positions["key"][0]], "key", report) if values.get("key") else ""
    except InvalidValue as error:
        raise BadFile(f"{error}.", line) from None
    # An unnamed column holds row numbers, if anything.
    named = {name: cell for name, cell in zip(table.header, cells, strict=True) if name}
    return CourseRow(line, key, values, digest(named | values))


def raw_values(row: CourseRow, dates: Dates, notes: list[str]) -> dict[str, object]:
    cells = row.values
    values: dict[str, object] = {**cells, "key": row.key, "duration": duration(cells)}
    for field in ("description", "curriculum"):
        values[field] = [
            part for cell in dict.fromkeys(cells.get(field, "").split("\0")) for part in items(cell)
        ]
    # A cell that is only a number is a category's id, as in Moodle.
    tag_cells = [cell for cell in cells.get("tags", "").split("\0") if not cell.isdigit()]
    values["tags"] = [tag for cell in tag_cells for tag in split_list(cell, TAG_SEPARATORS)]
    if not is_blank(published := cells.get("published", "")):
        try:
            values["published"] = dates.read(published)
        except Unreadable as error:
            values["published"] = None
            notes.append(f"published: {shown(published)} {error}, and was left empty")
    return values


def duration(cells: dict[str, str]) -> str:
    length, minutes, effort = (
        "" if is_blank(cells.get(field)) else cells[field] for field in ("duration", "minutes", "effort")
    )
    if effort and "week" in length.lower():
        return f"{length}, {effort}"
    return length or (minutes and f"{minutes} minutes") or effort
