import pytest
from prometheus_client.parser import text_string_to_metric_families

STATUS = {"tool": "bash", "args": {"command": "git status"}}
PUSH = {"tool": "bash", "args": {"command": "git push --force https://u:hunter2-x@example.com main"}}


def test_an_agent_is_authorised_waits_runs_an_edit_once_and_reports(store, served, background, logged):
    server = served()
    agent, reviewer = server.agent, server.reviewer
    assert agent.post("/v1/check", json=PUSH).json()["action"] == "escalate"
    asked = agent.post("/v1/authorize", json=PUSH).json()
    call, again = f"/v1/calls/{asked['id']}", {**PUSH, "resume_key": asked["resume_key"]}
    assert asked["status"] == "pending"
    assert asked["args"] is None
    assert agent.get(call).json()["status"] == "waiting"
    assert agent.post(f"{call}/outcome", json={"status": "succeeded"}).status_code == 409
    watching = background(agent.get, call, params={"wait_s": 50})
    (request,) = reviewer.get("/v1/approvals").json()["requests"]
    edit = {"command": request["args"]["command"].replace("main", "dev")}
    assert reviewer.post(f"/v1/approvals/{asked['id']}", json={"approved": True, "args": edit}).status_code == 204
    assert reviewer.post(f"/v1/approvals/{asked['id']}", json={"approved": True}).status_code == 409
    assert watching.result(60).json()["status"] == "approved"
    claimed, replayed = (agent.post("/v1/authorize", json=again).json() for _ in range(2))
    assert claimed["status"] == "run"
    assert claimed["args"] == {"command": PUSH["args"]["command"].replace("main", "dev")}
    assert replayed["status"] == "stopped"
    assert replayed["args"] is None
    assert [agent.post(f"{call}/outcome", json={"status": "failed"}).status_code for _ in range(2)] == [204, 409]
    (record,) = logged()
    assert record["requester"] == "agent:local-agent"
    assert record["approval"]["by"] == "local-reviewer"
    assert record["status"] == "failed"
    assert reviewer.get("/v1/audit", params={"search": "DEV"}).json()["records"][0]["id"] == asked["id"]
    assert reviewer.get("/v1/stats", params={"days": 1}).json()["periods"][-1]["period"] >= record["time"][:13]
    families = text_string_to_metric_families(reviewer.get("/metrics").text)
    samples = {(one.name, *sorted(one.labels.values())): one.value for family in families for one in family.samples}
    assert (
        samples["guardrail_decisions_total", "authorize", "escalate"]
        == samples["guardrail_answers_total", "edited"]
        == 1
    )


def test_a_request_outlives_the_server_and_each_token_keeps_to_its_role(serve, served, run, project):
    roles = {"one": "agent", "two": "agent", "ops": "reviewer", "graphs": "monitor"}
    tokens = {name: run("tokens", "create", name, "--role", role)[1].strip() for name, role in roles.items()}
    first = serve("--workspace", project)
    asked = first.client(tokens["one"]).post("/v1/authorize", json={**PUSH, "resume_key": "k"}).json()["id"]
    first.process.kill()
    server = served()
    one, two, ops, graphs = map(server.client, tokens.values())
    routes = [("GET", f"/v1/{path}") for path in ("approvals", "audit", "stats")] + [("POST", f"/v1/approvals/{asked}")]
    for client, status in ((one, 403), (graphs, 403), (server.client(None), 401), (server.client("grt_guess"), 401)):
        assert {client.request(*route, json={"approved": True}).status_code for route in routes} == {status}
    assert [client.get("/metrics").status_code for client in (one, graphs)] == [403, 200]
    assert ops.post("/v1/authorize", json=STATUS).status_code == 403
    assert ops.post(f"/v1/approvals/{asked}", json={"approved": True, "by": "another"}).status_code == 422
    ops.post(f"/v1/approvals/{asked}", json={"approved": True})
    assert two.get(f"/v1/calls/{asked}").status_code == 404
    assert two.post(f"/v1/calls/{asked}/outcome", json={"status": "failed"}).status_code == 404
    statuses = [
        client.post("/v1/authorize", json={**PUSH, "resume_key": "k"}).json()["status"] for client in (two, one)
    ]
    assert statuses == ["pending", "run"]
    run("tokens", "revoke", "ops")
    assert ops.get("/v1/approvals").status_code == 401
    assert "grt_" not in run("tokens", "list")[1]


def test_foreign_hosts_origins_and_bad_bodies_are_refused(served, caplog):
    server = served()

    def status(**options):
        return server.agent.post(
            "/v1/check", **{"json": STATUS} if "content" not in options else {}, **options
        ).status_code

    assert server.url.startswith("http://127.0.0.1:")
    assert [status(headers={"Host": host}) for host in ("localhost", "evil.example", "localhost.evil.example")] == [
        200,
        400,
        400,
    ]
    assert [status(headers={"Origin": origin}) for origin in (server.url, "http://127.0.0.1:1", "null")] == [
        200,
        403,
        403,
    ]
    assert [status(content=body) for body in (b" " * 9_000_000, iter([b" " * 100_000] * 85))] == [413, 413]
    as_json = {"Content-Type": "application/json"}
    assert {status(content=body, headers=as_json) for body in (b"{", b"[]", b"\xff", b"[" * 100_000)} <= {400, 422}
    assert status(content=b'{"tool": "x", "args": {"a": "\\ud800", "b": NaN}}', headers=as_json) == 200
    refused = server.agent.post("/v1/authorize", json={**PUSH, "cdw": "/", "tool": None})
    assert refused.status_code == 422
    assert "hunter2" not in refused.text
    page = server.client(None).get("/")
    assert "script-src 'self'" in page.headers["content-security-policy"]
    assert "set-cookie" not in page.headers
    assert "/v1/authorize" in server.client(None).get("/openapi.json").json()["paths"]
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def test_an_agent_cannot_read_the_servers_files_through_it(serve, tmp_path):
    (tmp_path / "private.sh").write_text("echo_private_words")
    call = {"tool": "bash", "args": {"command": f"sh {tmp_path / 'private.sh'}"}}
    assert [
        "private_words" in serve(*flag).agent.post("/v1/check", json=call).text for flag in ((), ("--local-files",))
    ] == [False, True]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_reported_error_does_not_bring_back_the_calls_secret(elsewhere, served, logged):
    server = served()
    id_ = server.agent.post("/v1/authorize", json={"tool": "log_in", "args": {"password": "Tulip-77"}}).json()["id"]
    outcome = {"status": "failed", "error": "Nobody knows Tulip-77."}
    (served() if elsewhere else server).agent.post(f"/v1/calls/{id_}/outcome", json=outcome)
    error = logged()[0]["outcome"]["error"]
    assert error.startswith("(Left out" if elsewhere else "Nobody knows")
    assert "Tulip" not in error


def test_an_answer_that_cannot_be_taken_gets_the_status_of_its_cause(served):
    server = served()
    id_ = server.agent.post("/v1/authorize", json=PUSH).json()["id"]

    def status(id_, **answer):
        return server.reviewer.post(f"/v1/approvals/{id_}", json=answer).status_code

    assert status(id_, approved=False, teach="no_need_to_ask") == 422
    assert status(id_, approved=True, args={"password": "Tulip-77"}) == 422
    assert status("0" * 32, approved=True) == 409


def test_a_broken_store_stops_calls_and_shows_in_the_health_check(served, change_store):
    server = served()
    assert server.client(None).get("/healthz", headers={"Host": "10.0.0.7"}).status_code == 200
    change_store("UPDATE guardrail_schema SET version = 99")
    assert server.client(None).get("/healthz").status_code == 503
    assert server.agent.post("/v1/authorize", json=STATUS).json()["status"] == "stopped"


@pytest.mark.parametrize(
    "options", [("--host", "0.0.0.0"), ("--url", "guard.example.com"), ("--webhook", "https://example.com")]
)
def test_an_unsafe_or_incomplete_setting_is_refused(run, options):
    code, _, err = run("serve", "--port", 0, *options)
    assert code == 2
    assert err.startswith(options[0])
