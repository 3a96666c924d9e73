import pytest

from recommender.records import Kind
from recommender.sources.cleaning import InvalidValue
from recommender.sources.xapi import read_statements
from tests.sources.xapi.samples import statement


def read(body):
    [reading] = read_statements(body)
    return reading


@pytest.mark.parametrize(
    ("verb", "kind"),
    [
        ("registered", Kind.ENROLLED),
        ("https://xapi.edlm/profiles/edlm-lms/concepts/verbs/enrolled", Kind.ENROLLED),
        ("failed", Kind.ENROLLED),
        ("passed", Kind.COMPLETED),
        ("launched", Kind.VIEWED),
        ("http://id.tincanapi.com/verb/viewed", Kind.VIEWED),
        ("http://activitystrea.ms/leave", Kind.DROPPED),
    ],
)
def test_verbs(verb, kind):
    assert read(statement(verb)).activity.kind is kind


def test_a_result_can_deny_a_completion():
    assert read(statement(result={"completion": False})).activity.kind is Kind.ENROLLED


@pytest.mark.parametrize(
    "body",
    [
        statement("answered"),
        statement(definition={"type": "http://adlnet.gov/expapi/activities/module"}),
        statement(object={"id": "https://example.org/untyped"}),
        statement(object={"objectType": "Agent", "mbox": "mailto:bo@example.org"}),
        statement(actor={"objectType": "Group", "member": []}),
    ],
)
def test_only_what_one_learner_did_to_a_course_counts(body):
    assert read(body).activity is None


@pytest.mark.parametrize(
    ("actor", "key"),
    [
        ({"account": {"name": 7}}, "7"),
        ({"mbox": "mailto:ana@example.org"}, "ana@example.org"),
        ({"openid": "https://example.org/ana"}, "https://example.org/ana"),
    ],
)
def test_the_learner_key(actor, key):
    assert read(statement(actor=actor)).learner == key


def test_what_a_forwarding_store_may_change_makes_no_difference():
    forwarded = statement(
        definition={"name": {"fr": "Autre"}}, timestamp="2024-01-31T09:00:00.000Z", version="1.0.0"
    )
    forwarded["actor"]["objectType"] = "Agent"
    assert read(forwarded).digest == read(statement()).digest
    assert read(statement(result={"success": True})).digest != read(statement()).digest


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"id": "7"}, "id must be a UUID"),
        ({"actor": {"name": "Ana"}}, "actor needs an account"),
        ({"verb": None}, "verb must be an object"),
        ({"object": {}}, "object.id must be a string"),
        ({"timestamp": "yesterday"}, "timestamp must be an ISO 8601 time"),
        ({"verb": {"id": "http://adlnet.gov/expapi/verbs/voided"}}, "must be a StatementRef"),
    ],
)
def test_a_refusal_names_the_statement_and_the_cause(parts, cause):
    with pytest.raises(InvalidValue, match=f"Statement 2: .*{cause}"):
        read_statements([statement(), statement() | parts])


def test_a_batch_cannot_use_an_id_twice():
    with pytest.raises(InvalidValue, match="also that of statement 1"):
        read_statements([statement()] * 2)
