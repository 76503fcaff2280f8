"""Schemathesis sends each operation requests that the OpenAPI document allows, and requests that it forbids.

The runs that these queue are never executed, and the only channel that is sent a test is on loopback.
"""

import copy
import json

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from harvestview.api import api as root
from schedules.alerts import channels
from schedules.operations import run_now
from tests.support.evidence import recorded
from tests.support.evidence_files import RICH, RUN_ID, imported
from tests.support.people import ApiClient, make_user
from tests.support.problem_rows import stored_problem
from tests.support.site import Site
from tests.support.work import ALICE, make_schedule, schedule_body

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.slow]

DOCUMENT = json.loads(json.dumps(root.get_openapi_schema()))
OPERATIONS = [(method.upper(), path) for path, methods in DOCUMENT["paths"].items() for method in methods]
CHECKS = ["not_a_server_error", "status_code_conformance", "content_type_conformance", "response_schema_conformance"]
# The document cannot say what makes a target or a timing valid, so a body that is all made up is always refused.
GOOD_BODIES = {
    "/api/v1/runs": {"target": "example.com", "sources": ["crtsh"]},
    "/api/v1/schedules": schedule_body(),
    "/api/v1/schedules/{schedule_id}": schedule_body(),
    "/api/v1/problems/{problem_id}/accept": {"note": "Known"},
    "/api/v1/channels": {"name": "team", "kind": "webhook", "url": "http://127.0.0.1/"},
}
BODIES = {
    (method.upper(), path): content["schema"]
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
    if (content := operation.get("requestBody", {}).get("content", {}).get("application/json"))
}


@pytest.fixture(scope="module")
def schema():
    import schemathesis  # Importing it takes a second, which the quick tests need not wait for.

    # As Django's test client does, or the first request would end the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    # Otherwise most of the forbidden requests would merely lack the key, which the walk of every URL covers.
    document = copy.deepcopy(DOCUMENT)
    for method, path in OPERATIONS:
        document["paths"][path][method.lower()].pop("security", None)
    schema = schemathesis.openapi.from_dict(document)
    schema.app = WSGIHandler()
    yield schema
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def known_ids(worker):
    """An ID that is made up gets a 404, which would leave most of the API untried."""
    imported(RICH)
    schedule = make_schedule()
    rows = {"schedule_id": schedule, "occurrence_id": run_now(schedule.id, ALICE), "problem_id": stored_problem()}
    with Site() as site:
        rows["channel_id"] = channels.add("hook", "webhook", site.url(), ALICE)
        yield {"run_id": RUN_ID} | {name: str(row.id) for name, row in rows.items()}


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_every_reply_is_as_the_document_says(schema, known_ids, method, path):
    from schemathesis import GenerationMode, checks

    checks.load_all_checks()
    operation, api = schema[path][method], ApiClient.of(make_user("administrator"))

    @hypothesis_settings(
        max_examples=25 if path in GOOD_BODIES else 10, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(st.one_of([operation.as_strategy(mode) for mode in GenerationMode]), st.data())
    def ask(case, data):
        if path in GOOD_BODIES and isinstance(case.body, dict) and case.body:
            field = data.draw(st.sampled_from(sorted(case.body)))
            case.body = GOOD_BODIES[path] | {field: case.body[field]}
        case.path_parameters |= {name: value for name, value in known_ids.items() if name in case.path_parameters}
        reply = case.call(headers={"X-API-Key": api.key}, base_url="http://localhost")
        assert reply.status_code not in (401, 403, 429), reply.text
        case.validate_response(reply, checks=checks.CHECKS.get_by_names(CHECKS))

    ask()


@pytest.mark.parametrize(("method", "path"), BODIES)
def test_the_sample_body_is_accepted_as_it_stands(known_ids, client, method, path):
    body = BODIES[method, path]
    body = DOCUMENT["components"]["schemas"][body["$ref"].rpartition("/")[2]] if "$ref" in body else body
    assert body.get("examples"), "Give the request `json_schema_extra` with `examples`, or /docs makes a sample up."
    recorded(crtsh="www")
    address, key = path.format_map({"name": "example.com"} | known_ids), ApiClient.of(make_user("administrator")).key
    for sample in body["examples"]:
        reply = client.generic(method, address, json.dumps(sample), "application/json", headers={"X-API-Key": key})
        assert reply.status_code in (200, 201), reply.text
