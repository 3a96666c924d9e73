"""What a row of an event file says that its learner did."""

import re

from recommender.records import Kind
from recommender.sources.cleaning import InvalidValue
from recommender.sources.cleaning.text import is_blank, shown
from recommender.sources.cleaning.words import to_boolean
from recommender.sources.files.headers import simplified

KIND_WORDS = {
    Kind.VIEWED: "view visit visited opened click clicked experienced launched",
    Kind.ENROLLED: "enrol enroll enroled enrolment enrollment registered register active started inprogress"
    " notstarted incomplete failed purchased",
    Kind.COMPLETED: "complete completion finished passed done",
    Kind.DROPPED: "drop unenrol unenroll unenrolled unregistered withdrawn withdrew cancelled canceled left"
    " deleted inactive suspended expired",
    Kind.DISMISSED: "dismiss notinterested",
    Kind.RESTORED: "restore",
    Kind.ASSIGNED: "mandatory",
}
KINDS = {word: kind for kind, words in KIND_WORDS.items() for word in (kind.value, *words.split())}
NOT_YET = {"invited", "pending", "creationpending", "rejected", "waitlisted"}
STAFF = re.compile(
    r".*(teacher|instructor|teachingassistant).*|(course)?(ta|designer|observer|manager|creator|staff|admin"
    r"|administrator|tutor|trainer|grader|faculty|professor|lecturer)(enrollment)?"
)
MANDATORY_WORDS = {
    "mandatory": True,
    "required": True,
    "compulsory": True,
    "optional": False,
    "elective": False,
}


def kind_of(kind: str, role: str, mandatory: str, active: str) -> Kind | str:
    """The kind, or a note on why the row is not learning."""
    if STAFF.fullmatch(simplified(role)):
        return f"role: {shown(role)} is not a learner, so the row was skipped"
    word = simplified(kind)
    if word in NOT_YET:
        return f"kind: {shown(kind)} is not an enrolment, so the row was skipped"
    if word not in KINDS:
        raise InvalidValue(
            f"{shown(kind)} is not a kind of event. Use {', '.join(Kind)}; "
            "or read every row as an enrolment with --column kind="
        )
    if KINDS[word] is not Kind.ENROLLED:
        return KINDS[word]
    if not flag("active", active, default=True):
        return Kind.DROPPED
    required = MANDATORY_WORDS.get(simplified(mandatory), mandatory)
    return Kind.ASSIGNED if flag("mandatory", required, default=False) else Kind.ENROLLED


def flag(field: str, value: object, default: bool) -> bool:
    try:
        return default if is_blank(value) else to_boolean(value)
    except InvalidValue as error:
        raise InvalidValue(
            f"{field}: {error}. Correct it, or leave the column out with --column {field}="
        ) from None
