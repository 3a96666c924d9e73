"""Every URL of the plugin, with a request that works and the status that each caller gets for it."""

from typing import Any, NamedTuple

from tests.sources.xapi.samples import statement

CALLERS = (
    "visitor",
    "ada",
    "bob",
    "staff",
    "service",
    "admin",
)  # bob is another learner; staff has no rights
# fmt: off
ANYONE =         (200, 200, 200, 200, 200, 200)
ANY_ACCOUNT =    (401, 200, 200, 200, 200, 200)
ADA_OR_SERVICE = (401, 200, 403, 403, 200, 200)
SERVICE =        (401, 403, 403, 403, 200, 200)
ADAS_RECEIPT =   (400, 204, 400, 400, 400, 400)
OWN_DATA =       (403, 204, 204, 204, 204, 204)
OWN_PAGE =       (302, 200, 200, 200, 200, 200)
OWN_FORM =       (302, 302, 302, 302, 302, 302)
ANY_TOKEN =      (403, 200, 200, 200, 200, 200)  # the visitor has none
ADMIN_PAGE =     (302, 302, 302, 403, 302, 200)
ADMIN_ACTION =   (302, 302, 302, 403, 302, 302)
# fmt: on


class Row(NamedTuple):
    route: str
    method: str
    statuses: tuple[int, ...]
    query: str = ""
    body: Any = None  # JSON for the API and xAPI, and a form for the rest


API = "recommender/api/v1/"
ADA, ABOUT = "learner=ada", "course=python-1"
RECEIPT, OPTIONS = "(the receipt of ada's list)", "(signed options)"
SEEN = {"receipt": RECEIPT, "shown": ["python-1"]}
VIEW = {"kind": "viewed", "course": "guitar-0"}

REST = [
    *(
        Row(f"{API}{path}/", method, statuses, f"{ABOUT}&{learner}", body)
        for path, method, body in [
            ("recommendations", "GET", None),
            ("similar", "GET", None),
            ("next", "GET", None),
            ("bundle", "GET", None),
            ("topics", "GET", None),
            ("impressions", "POST", {"pages": [SEEN]}),
            ("preferences", "GET", None),
            ("preferences", "PATCH", {"personalised": False}),
            ("preferences/left-out", "PUT", None),
            ("preferences/left-out", "DELETE", None),
        ]
        for learner, statuses in [("", ANY_ACCOUNT), (ADA, ADA_OR_SERVICE)]
    ),
    Row(f"{API}events/", "POST", ANY_ACCOUNT, body={"events": [VIEW]}),
    Row(f"{API}events/", "POST", ADA_OR_SERVICE, body={"events": [VIEW | {"learner": "ada"}]}),
    Row(f"{API}events/", "POST", SERVICE, body={"events": [VIEW | {"learner": "ada", "kind": "completed"}]}),
    Row(f"{API}courses/", "POST", SERVICE, body={"courses": [{"key": "knots", "title": "Knots"}]}),
    Row(f"{API}courses/retire/", "POST", SERVICE, body={"keys": ["python-1"]}),
    Row(f"{API}learner-data/", "GET", SERVICE, ADA),
    Row(f"{API}learner-data/", "DELETE", SERVICE, ADA),
    Row(f"{API}health/", "GET", ANYONE),
    Row(f"{API}health/report/", "GET", SERVICE),
    Row(f"{API}schema/", "GET", ANYONE),
    Row(API, "GET", (404,) * 6),
    Row("recommender/xapi/about", "GET", ANYONE),
    Row("recommender/xapi/statements", "POST", SERVICE, body=statement(learner="ada")),
]
WIDGET = [
    Row("recommender/preferences/", "GET", OWN_PAGE, ADA),
    Row("recommender/preferences/", "POST", OWN_FORM, ADA, {"personalised": "off"}),
    Row("recommender/widget/list/", "GET", ANYONE, f"{ADA}&options={OPTIONS}"),
    Row("recommender/widget/page/", "GET", ANYONE, f"{ADA}&options={OPTIONS}"),
    Row("recommender/widget/dismiss/", "POST", OWN_DATA, ADA, {"course": "python-1", "quiet": ""}),
    Row("recommender/widget/track/", "POST", ADAS_RECEIPT, ADA, SEEN),
    Row("recommender/embed/widget.js", "GET", (302,) * 6),
    Row("recommender/embed/list/", "GET", ANY_TOKEN, ADA),
    Row("recommender/embed/dismiss/", "POST", OWN_DATA, ADA, {"course": "python-1"}),
    Row("recommender/embed/track/", "POST", (403, *ADAS_RECEIPT[1:]), ADA, SEEN),
    Row("recommender/embed/preferences/", "GET", ANY_TOKEN, ADA),
    Row("recommender/embed/preferences/", "POST", ANY_TOKEN, ADA, {"personalised": "off"}),
]


def admin(path, method="GET", statuses=ADMIN_PAGE, query="", body=None):
    return Row(f"admin/recommender/{path}", method, statuses, query, body)


ADMIN = [
    *(
        row
        for model in ("course", "link", "rule")
        for row in [
            admin(f"{model}/"),
            admin(f"{model}/add/"),
            admin(f"{model}/<path:object_id>/", statuses=(302,) * 6),  # it only leads to the next
            admin(f"{model}/<path:object_id>/change/"),
            admin(f"{model}/<path:object_id>/change/", "POST"),
            admin(f"{model}/<path:object_id>/history/"),
        ]
    ),
    admin("course/<path:object_id>/delete/", "POST", (*ADMIN_PAGE[:5], 403), body={"post": "yes"}),
    admin("link/<path:object_id>/delete/", "POST", ADMIN_ACTION, body={"post": "yes"}),
    admin("rule/<path:object_id>/delete/", "POST", ADMIN_ACTION, body={"post": "yes"}),
    admin("course/upload/"),
    admin("course/upload/", "POST"),
    admin("dailycount/"),
    admin("experiment/"),
    admin("experiment/add/"),
    admin("experiment/<int:pk>/end/", "POST", ADMIN_ACTION, body={"adopt": "b"}),
    admin("profile/"),
    admin("profile/look-up/", query=f"{ADA}&{ABOUT}"),
    admin("profile/export/", query=ADA),
    admin("profile/erase/", query=ADA),
    admin("profile/erase/", "POST", ADMIN_ACTION, ADA),
    admin("snapshot/"),
    admin("snapshot/<int:pk>/hold/", "POST", ADMIN_ACTION),
    admin("snapshot/release/", "POST", ADMIN_ACTION),
    admin("snapshot/train/", "POST", ADMIN_ACTION),
    admin("tuning/", query=ADA),
    admin("tuning/<int:pk>/revert/", "POST", ADMIN_ACTION),
]
TABLE = [*REST, *WIDGET, *ADMIN]
