"""Halts, budgets and the policy in force, over HTTP."""

POLICY = "budgets: [{id: b, when: tool == 'refund', per: requester, window: 1h, max_calls: 1}]\n"
CALL = {"tool": "refund", "args": {"cents": 1}}


def test_only_a_reviewer_halts_and_resumes(served):
    server = served()
    for client, status in ((server.agent, 403), (server.client(None), 401)):
        assert {client.post(f"/v1/{verb}").status_code for verb in ("halt", "resume")} == {status}
        assert {client.get(f"/v1/{noun}").status_code for noun in ("halts", "budgets", "policy")} == {status}
    for wrong in ({"tol": "refund"}, {"tool": ""}, {"by": "another"}):
        assert server.reviewer.post("/v1/halt", json=wrong).status_code == 422
    (halt,) = server.reviewer.post("/v1/halt", json={"requester": "local-agent", "reason": "Looping."}).json()["halts"]
    assert halt["by"] == "local-reviewer"
    assert server.agent.post("/v1/authorize", json=CALL).json()["cause"] == "halted"
    assert server.agent.post("/v1/check", json=CALL).json()["action"] == "block"
    assert server.reviewer.post("/v1/resume").status_code == 422
    assert server.reviewer.post("/v1/resume", json={"requester": "local-agent"}).json()["halts"] == []
    assert server.agent.post("/v1/authorize", json=CALL).json()["status"] == "run"


def test_a_spent_budget_shows_and_a_broken_policy_is_reported(served, tmp_path):
    (file := tmp_path / "team.yaml").write_text(POLICY)
    server = served(policy=file)
    assert [server.agent.post("/v1/authorize", json=CALL).json()["status"] for _ in "ab"] == ["run", "pending"]
    assert server.agent.post("/v1/check", json=CALL).json()["reasons"][0]["code"] == "budget"
    (budget,) = server.reviewer.get("/v1/budgets").json()["budgets"]
    assert budget["use"] == [{"per": "agent:local-agent", "calls": 1, "sum": 0, "spent": True}]
    file.write_text("rules: [")
    assert server.client(None).get("/healthz").json()["status"] == "degraded"
    assert "not YAML" in server.reviewer.get("/v1/policy").json()["error"]
    assert "guardrail_policy_failed 1.0" in server.reviewer.get("/metrics").text
    file.write_text(POLICY.replace("max_calls: 1", "max_calls: 2"))
    assert server.agent.post("/v1/authorize", json=CALL).json()["status"] == "run"
    assert server.client(None).get("/healthz").json() == {"status": "ok"}
