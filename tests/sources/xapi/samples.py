from uuid import uuid4

ADL = "http://adlnet.gov/expapi/verbs/"
COURSE = "https://lms.example.org/course/view.php?id=2"
COURSE_TYPE = "https://w3id.org/xapi/cmi5/activitytype/course"


def statement(verb="completed", learner="ana", course=COURSE, definition=None, **parts):
    return {
        "id": str(uuid4()),
        "actor": {"name": "A Name", "account": {"homePage": "https://lms.example.org", "name": learner}},
        "verb": {"id": verb if ":" in verb else ADL + verb, "display": {"en": "did"}},
        "object": {
            "id": course,
            "definition": {"type": COURSE_TYPE, "name": {"en-US": "Python"}} | (definition or {}),
        },
        "timestamp": "2024-01-31T10:00:00+01:00",
    } | parts


def voiding(target):
    return statement("voided", "admin", object={"objectType": "StatementRef", "id": target["id"]})
