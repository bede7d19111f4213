"""The log's routes."""

import json

import pytest

from guardrail import Approval


def test_a_brief_page_carries_no_bodies_and_a_record_is_whole(store, served, make_guard, calm):
    reviewer, body = served().reviewer, "line\n" * 500
    edit = Approval(approved=True, by="ana", args={"text": body, "to": "team"})
    policy = "rules: [{id: ask, when: 'true', action: escalate, reason: Ask.}]"
    guard = make_guard(policy, model=calm, approver=lambda _: edit, requester="bot")
    with guard.authorize("note", {"text": body, "to": "all"}, context={"id": 2**70}) as permit:
        pass
    chosen = {"approver": "ana", "requester": "bot", "outcome": "succeeded", "since": "1h", "search": permit.id[:8]}
    reply = reviewer.get("/v1/audit", params=chosen | {"brief": True})
    (row,) = reply.json()["records"]
    assert len(reply.content) < 1000
    assert (reply.json()["total"], row["edited"], row["answered_by"]) == (1, True, ["ana"])
    assert row["summary"].endswith("to=team")
    record = reviewer.get(f"/v1/audit/{permit.id[:8]}").json()
    assert (record["args"]["text"], record["context_fields"][0]["text"]) == (body, str(2**70))
    assert reviewer.get("/v1/audit", params=chosen).json()["records"] == [{k: record[k] for k in record if k != "row"}]


def test_bad_filters_are_refused_and_odd_ones_match_nothing(store, served):
    here = served()
    here.agent.post("/v1/authorize", json={"tool": "bash", "args": {"command": "ls"}})
    for bad in ("status=gone", "since=yesterday", "until=0001-01-01T00:00%2B09:00", "before=x", f"search={'x' * 201}"):
        assert here.reviewer.get(f"/v1/audit?{bad}").status_code == 422
    for name in ("tool", "requester", "approver", "conversation", "run_id", "search"):
        assert here.reviewer.get("/v1/audit", params={name: "\0' OR 1=1 --:now %"}).json()["total"] == 0
    assert [one.get("/v1/audit/nothing").status_code for one in (here.reviewer, here.agent)] == [404, 403]


@pytest.mark.parametrize("days", [1, 7])
def test_the_counts_are_those_of_the_command_line(store, served, clock, run, days):
    here = served()
    clock.skip(-days * 86_400 - 600)
    for step in (0, 1200, 3600, days * 86_400 - 4200):  # One is just too old, and one only just young enough.
        clock.skip(step)
        here.agent.post("/v1/authorize", json={"tool": "bash", "args": {"command": "ls"}})
    found = here.reviewer.get("/v1/stats", params={"days": days}).json()
    assert found["decisions"] == json.loads(run("audit", "stats", "--since", f"{days}d", "--json")[1])["decisions"]
    assert found["decisions"] == {"allow": sum(period["allow"] for period in found["periods"])} == {"allow": 3}


def test_a_search_of_an_earlier_releases_log_reports_its_progress(store, served, query, monkeypatch):
    here = served()
    for number in range(5):
        here.agent.post("/v1/authorize", json={"tool": "bash", "args": {"command": f"ls {number}"}})
    query("DELETE FROM guardrail_calls")
    monkeypatch.setattr("guardrail.store._index._BATCH", 2)
    replies = [here.reviewer.get("/v1/audit?search=ls&wait_s=0") for _ in range(3)]
    assert [(one.status_code, one.json().get("unindexed")) for one in replies] == [(202, 3), (202, 1), (200, None)]
    assert replies[-1].json()["total"] == 5
