"""When two statements are the same."""

from datetime import datetime
from hashlib import sha256

import orjson

from recommender.sources.cleaning import InvalidValue
from recommender.sources.xapi.parts import Json

# xAPI lets a store that forwards a statement add or change these.
SET_BY_A_STORE = {"id", "authority", "stored", "version", "attachments"}
DESCRIPTIVE = {"definition", "display"}


def digest_of(statement: Json, time: datetime | None) -> bytes:
    content = {name: part for name, part in statement.items() if name not in SET_BY_A_STORE}
    content["timestamp"] = time and time.isoformat(timespec="milliseconds")
    try:
        return sha256(orjson.dumps(essence(content), option=orjson.OPT_SORT_KEYS)).digest()
    except orjson.JSONEncodeError, RecursionError:
        raise InvalidValue("it is nested too deeply") from None


def essence(part: object) -> object:
    """The part without what only describes a verb or an activity, and without the default types."""
    if isinstance(part, list):
        return [essence(member) for member in part]
    if not isinstance(part, dict):
        return part
    return {
        name: member if name == "extensions" else essence(member)
        for name, member in part.items()
        if name not in DESCRIPTIVE and not (name == "objectType" and member in ("Agent", "Activity"))
    }
