"""Grants over HTTP."""

PUSH = {"command": "git push --force origin topic"}


def test_over_http_only_a_reviewer_reaches_them(served):
    server = served()

    def authorize():
        return server.agent.post("/v1/authorize", json={"tool": "bash", "args": PUSH}).json()

    id_ = authorize()["id"]
    answer, always = f"/v1/requests/{id_}/answer", {"approved": True, "grant": "always"}
    paths = [f"/v1/requests/{id_}/grants", "/v1/grants", "/v1/prompts"]
    assert [server.agent.get(path).status_code for path in paths] == [403] * 3
    assert server.agent.post(answer, json=always).status_code == 403
    assert server.reviewer.get(paths[0]).json()["offers"][1]["summary"] == PUSH["command"]
    refused = server.reviewer.post(answer, json=always | {"grant": "conversation"})
    assert (refused.status_code, refused.json()["code"], refused.json()["recorded"]) == (422, "no_grant", False)
    assert server.reviewer.post(answer, json=always | {"typed": {"command": "git push"}}).status_code == 422
    assert server.reviewer.post(answer, json=always).json()["recorded"]
    (grant,) = server.reviewer.get("/v1/grants").json()["grants"]
    assert (authorize()["status"], authorize()["decision"]["reasons"][0]["grant"]) == ("run", grant["id"])
    revoke = f"/v1/grants/{grant['id']}/revoke"
    statuses = [client.post(revoke).status_code for client in (server.agent, server.reviewer, server.reviewer)]
    assert (statuses, authorize()["status"]) == ([403, 200, 404], "pending")
