import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.settings import spectacular_settings
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given, settings, strategies
from schemathesis import GenerationMode

from recommender.api.openapi import document
from recommender.api.urls import ENDPOINTS
from tests.api.conftest import ROOT, keys_of
from tests.support.catalog import did


@pytest.fixture
def api(moodle):
    for signal in (signals.request_started, signals.request_finished):  # as Django's test client does
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi(f"{ROOT}schema/", get_wsgi_application())
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def test_the_document_is_valid_and_keeps_apart_from_the_hosts():
    hosts = {"TITLE": "The host", "CAMELIZE_NAMES": True, "APPEND_PATHS": {"/secret/": {}}}
    saved = {name: getattr(spectacular_settings, name) for name in hosts}
    vars(spectacular_settings).update(hosts)
    try:
        own = document(list(ENDPOINTS), ROOT)
        assert not GENERATOR_STATS
        assert {name: getattr(spectacular_settings, name) for name in hosts} == hosts
    finally:
        vars(spectacular_settings).update(saved)
    validate_schema(own)
    assert list(own["paths"]) == [f"{ROOT}{endpoint.pattern}" for endpoint in ENDPOINTS]
    assert list(own["components"]["securitySchemes"]) == ["cookieAuth", "tokenAuth"]
    assert list(SchemaGenerator().get_schema(public=True)["paths"]) == ["/api/token/"]


@pytest.mark.parametrize("examples", [3, pytest.param(20, marks=pytest.mark.faults)])
def test_schemathesis_passes(api, moodle, examples):
    @settings(
        max_examples=examples,
        deadline=None,
        derandomize=True,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(data=strategies.data())
    def check(cases, data):
        data.draw(cases).call_and_validate(headers=moodle.headers)

    for operation in (result.ok() for result in api.get_all_operations()):
        has_input = operation.body or operation.query
        for mode in GenerationMode if has_input else [GenerationMode.POSITIVE]:
            check(operation.as_strategy(generation_mode=mode))


@pytest.mark.parametrize("path", ["recommendations/", "similar/", "preferences/", "learner-data/"])
def test_full_answers_hold_what_the_schema_says_and_no_more(api, moodle, path):
    """Random keys name no course and no learner, so they leave most of a body empty."""
    did("ada", "completed", "python-0")
    query = {"learner": "ada"} | ({"course": "python-1"} if path == "similar/" else {})
    for component in api.raw_schema["components"]["schemas"].values():
        component["additionalProperties"] = False
    body = api[ROOT + path]["GET"].Case(query=query).call_and_validate(headers=moodle.headers).json()
    assert "python-0" in str(body) or keys_of(body)
