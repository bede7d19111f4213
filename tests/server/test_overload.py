"""Too many calls, and clients that do not stay for their answer."""

import json
import os
import socket
import threading

import pytest
from prometheus_client.parser import text_string_to_metric_families

from guardrail import Approval
from guardrail.testing import FixedModel

pytestmark = pytest.mark.fixed_model

PUSH = {"tool": "bash", "args": {"command": "git push --force origin main"}}


def metric(server, name):
    families = text_string_to_metric_families(server.reviewer.get("/metrics").text)
    return next(sample.value for family in families for sample in family.samples if sample.name == f"guardrail_{name}")


def authorize(server, call):
    """Send a request, and return its connection, to be closed."""
    body, connection = json.dumps(call), socket.create_connection(("127.0.0.1", server.port))
    headers = f"Host: localhost\r\nAuthorization: Bearer {server.key}\r\nContent-Type: application/json"
    connection.sendall(
        f"POST /v1/authorize HTTP/1.1\r\n{headers}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    return connection


def test_overload_refuses_calls_unread_and_leaves_reviewers_their_way_in(served):
    server = served(most_queued=0)
    refused = server.agent.post("/v1/authorize", content=b"not even JSON")
    assert refused.status_code == 503
    assert refused.headers["retry-after"] == "1"
    assert server.reviewer.get("/v1/approvals").status_code == 200


def test_a_queued_call_whose_client_has_gone_is_never_judged(served, background, until, logged, monkeypatch):
    free, judged = threading.Event(), []

    class Slow(FixedModel):
        def assess(self, step, *args, **options):
            judged.append(step.text)
            free.wait(60)
            return super().assess(step, *args, **options)

    monkeypatch.setattr(os, "cpu_count", lambda: 1)  # Which makes two workers.
    server = served(model=Slow())
    held = [background(server.agent.post, "/v1/check", json={"tool": name, "args": {}}) for name in ("one", "two")]
    until(lambda: len(judged) == 2)
    with authorize(server, PUSH):
        until(lambda: metric(server, "queued_calls") == 3)
    until(lambda: metric(server, "queued_calls") == 2)
    free.set()
    assert [one.result(60).status_code for one in held] == [200, 200]
    server.agent.post("/v1/authorize", json={"tool": "three", "args": {}})
    assert len(judged) == 3
    assert [record["tool"] for record in logged()] == ["three"]


def test_a_client_that_has_gone_claims_no_approval_and_can_come_back_for_it(served, make_guard, until):
    server, reviewer, call = served(), make_guard(), PUSH | {"resume_key": "k", "wait_s": 60}
    with authorize(server, call):
        (request,) = until(reviewer.waiting)
    until(lambda: metric(server, "abandoned_total") == 1)
    reviewer.answer(request.id, Approval(approved=True), via="test")
    assert server.agent.post("/v1/authorize", json=call).json()["status"] == "run"


def test_a_request_that_nobody_could_claim_leaves_the_queue_with_its_client(served, make_guard, until, logged):
    server, reviewer = served(), make_guard()
    with authorize(server, PUSH | {"wait_s": 60}):
        until(reviewer.waiting)
    until(lambda: not reviewer.waiting())
    assert "client left" in logged()[0]["outcome"]["error"]
