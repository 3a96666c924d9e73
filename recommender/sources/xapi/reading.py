"""What a statement says: who did what to which course, or which statement it takes back."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID, uuid4

from recommender.records import Kind
from recommender.sources.cleaning import InvalidValue
from recommender.sources.xapi import parts
from recommender.sources.xapi.digest import digest_of
from recommender.sources.xapi.parts import Json
from recommender.sources.xapi.vocabulary import COURSE_TYPES, KINDS, VOIDED


@dataclass(frozen=True)
class Activity:
    """Something that a learner did to a course."""

    kind: Kind
    course: str
    definition: Json


@dataclass(frozen=True)
class Reading:
    id: UUID
    has_own_id: bool
    digest: bytes
    learner: str  # empty for a group
    time: datetime | None
    activity: Activity | None
    voids: UUID | None


def read_statements(body: object) -> list[Reading]:
    """One statement or a list. Raises InvalidValue, naming the statement and the cause."""
    readings = []
    ids: dict[UUID, int] = {}
    for number, statement in enumerate(body if isinstance(body, list) else [body], 1):
        try:
            reading = read_statement(parts.mapping(statement, "it"))
            if reading.has_own_id and ids.setdefault(reading.id, number) != number:
                raise InvalidValue(f"its id is also that of statement {ids[reading.id]}")
        except InvalidValue as error:
            raise InvalidValue(f"Statement {number}: {error}.") from None
        readings.append(reading)
    return readings


def with_id(body: object, statement_id: str | None) -> Json:
    """The statement of a PUT, under the id in the address."""
    given = parts.uuid(statement_id, "The parameter statementId")
    statement = parts.mapping(body, "The body of a PUT")
    if statement.get("id") is not None and parts.uuid(statement["id"], "The id") != given:
        raise InvalidValue("The statement's id differs from the parameter statementId")
    return statement | {"id": str(given)}


def read_statement(statement: Json) -> Reading:
    learner = learner_of(parts.mapping(statement.get("actor"), "actor"))
    verb = parts.text(parts.mapping(statement.get("verb"), "verb").get("id"), "verb.id")
    target = parts.mapping(statement.get("object"), "object")
    time = None if statement.get("timestamp") is None else parts.moment(statement["timestamp"], "timestamp")
    digest = digest_of(statement, time)
    if has_own_id := statement.get("id") is not None:
        statement_id = parts.uuid(statement["id"], "id")
    else:  # Moodle sends no ids. One made from the content lets it send a batch again.
        statement_id = UUID(bytes=digest[:16], version=4) if time else uuid4()
    activity = activity_of(verb, target, statement.get("result"))
    voids = voided_by(target) if verb == VOIDED else None
    return Reading(statement_id, has_own_id, digest, learner, time, activity if learner else None, voids)


def learner_of(actor: Json) -> str:
    if actor.get("objectType") == "Group":
        return ""
    if actor.get("account") is not None:
        return parts.key(parts.mapping(actor["account"], "actor.account").get("name"), "actor.account.name")
    if actor.get("mbox") is not None:
        return parts.key(parts.text(actor["mbox"], "actor.mbox").removeprefix("mailto:"), "actor.mbox")
    for name in ("mbox_sha1sum", "openid"):
        if actor.get(name) is not None:
            return parts.key(actor[name], f"actor.{name}")
    raise InvalidValue("actor needs an account, an mbox, an mbox_sha1sum or an openid")


def activity_of(verb: str, target: Json, result: object) -> Activity | None:
    if target.get("objectType") not in (None, "Activity"):
        return None
    parts.text(target.get("id"), "object.id")
    definition = parts.mapping(target.get("definition") or {}, "object.definition")
    if verb not in KINDS or definition.get("type") not in COURSE_TYPES:
        return None
    kind = KINDS[verb]
    if kind is Kind.COMPLETED and isinstance(result, dict) and result.get("completion") is False:
        kind = Kind.ENROLLED
    return Activity(kind, parts.key(target["id"], "object.id"), definition)


def voided_by(target: Json) -> UUID:
    if target.get("objectType") != "StatementRef":
        raise InvalidValue("the object of a voiding statement must be a StatementRef")
    return parts.uuid(target.get("id"), "object.id")
