"""Each decision is an OpenTelemetry span where the application has a tracer."""

import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from guardrail import Action, Blocked

pytestmark = pytest.mark.fixed_model
PUSH = "bash", {"command": "git push --force origin hidden-branch"}


@pytest.fixture
def spans(monkeypatch):
    provider, exporter = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(trace, "get_tracer_provider", lambda: provider)
    return exporter.get_finished_spans


async def test_a_decision_is_a_child_of_the_applications_span_and_has_no_arguments(spans, make_guard, logged):
    with trace.get_tracer("app").start_as_current_span("turn") as turn, pytest.raises(Blocked):
        await make_guard().authorize(*PUSH, call_id="c7").__aenter__()
    span, _ = spans()
    assert (span.name, span.parent.span_id) == ("guardrail.decision", turn.get_span_context().span_id)
    told = {name: span.attributes[f"guardrail.{name}"] for name in ("tool", "action", "call_id", "id")}
    assert told == {"tool": "bash", "action": "escalate", "call_id": "c7", "id": logged()[0]["id"]}
    assert "hidden" not in span.to_json()


def test_a_check_has_a_span_and_a_replayed_call_has_one_in_all(spans, make_guard):
    guard = make_guard()
    guard.check("bash", {"command": "rm -rf ~"})
    guard.authorize(*PUSH, resume_key="k").prepare()
    guard.authorize(*PUSH, resume_key="k").open()
    assert [span.attributes["guardrail.action"] for span in spans()] == ["block", "escalate"]


def test_a_broken_tracer_changes_no_verdict(monkeypatch, make_guard):
    monkeypatch.setattr(trace, "get_tracer", lambda _: 1 / 0)
    assert make_guard().check("bash", "ls").action is Action.ALLOW


def test_opentelemetry_is_not_imported_for_it(python):
    code = "import sys, guardrail; guardrail.Guard().check('bash', 'ls'); print('opentelemetry' in sys.modules)"
    assert python("-c", code).stdout == "False\n"
