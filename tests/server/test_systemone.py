"""The real clients against our server, and our guard against it and against a server of set replies."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import typesafe_sdk as sdk
import zstandard
from langchain_core.decisions.types import Noul
from langchain_typesafe import TypeSafeClassifier

from guardrail import Guard, GuardrailError

PUSH = {"command": "git push --force origin main"}
QUESTIONS = {
    "destructive": {"type": "noul", "instructions": "Is it destructive?"},
    "risk": {"type": "score", "instructions": "How risky?", "criteria": ["none", "low", "medium", "high", "critical"]},
}
TEAM = {"team": {"type": "choice", "instructions": "Whose is it?", "criteria": {"web": None, "data": "Databases"}}}


@pytest.fixture
def server(served):
    return served(model=None)


def test_both_clients_move_over_by_their_base_url(server, checker):
    expected = checker.check("bash", PUSH).assessment
    with sdk.TypeSafeClient(api_key=server.key, base_url=server.url) as client:
        # Long enough to be compressed.
        state = {"messages": ["Go on. " * 2000], "tool_call": {"name": "bash", "args": PUSH}}
        reply = client.system_one(state=state, questions=QUESTIONS)
        assert reply.answers["destructive"].noul == expected.destructive
        assert reply.answers["risk"].score == expected.risk
        assert len(reply.request_id) == 32
        assert "untrained" not in reply.model
        other = client.system_one(state="The orders table is slow.", questions=TEAM)
        assert other.answers["team"].choice in ("web", "data")
        assert other.model.endswith("+untrained")
        assert client.models.list().models[0].name == "moe-guardrail"
    classifier = TypeSafeClassifier(api_key=server.key, base_url=server.url)
    reply = classifier.invoke({"state": PUSH["command"], "questions": {"needs_approval": Noul(instructions="Ask?")}})
    assert reply.nouls["needs_approval"].noul == expected.needs_approval


def test_what_cannot_be_answered_whole_is_refused(server):
    def status(state="ls", questions=TEAM, **more):
        return server.agent.post("/v1/systemone", json={"state": state, "questions": questions, **more}).status_code

    def encoded(content, encoding="zstd"):
        headers = {"content-encoding": encoding, "content-type": "application/json"}
        return server.agent.post("/v1/systemone", content=content, headers=headers).status_code

    assert [status("word " * 600), status("ls;" * 500_000, QUESTIONS), encoded(zstandard.compress(b" " * 10**8))] == [
        413
    ] * 3
    bad = ({"q": {"type": "box", "instructions": "Where?"}}, {"q": {"type": "choice", "criteria": {"one": None}}}, {})
    assert [*(status(questions=one) for one in bad), status(assets=[{"image": "x"}])] == [422] * 4
    assert encoded(b"{}") == 400
    assert encoded(b"{}", "br") == 415
    assert server.client(None).get("/v1/models").status_code == 401
    reply = server.agent.post("/v1/systemone", json={"state": "eval $NEXT", "questions": QUESTIONS | TEAM}).json()
    assert [one["trained"] for one in reply["answers"].values()] == [False] * 3
    assert reply["answers"]["risk"]["score"] == 3


def test_a_guard_on_our_servers_model_answers_as_a_local_one(server, make_guard, monkeypatch):
    assert make_guard(model=server.url).check("bash", "ls").reasons[0].code == "model_error"
    monkeypatch.setenv("GUARDRAIL_MODEL_KEY", server.key)
    calls = [("bash", {"command": "npm test && sudo rm -r /srv/data"}), ("issue_refund", {"cents": 90_000})]
    for remote, local in zip(
        make_guard(model=server.url).check_many(calls), make_guard().check_many(calls), strict=True
    ):
        assert remote.action == local.action
        assert remote.assessment.risk == pytest.approx(local.assessment.risk)


def reply(yes=0.01, levels=(0.9, 0.1, 0, 0, 0), **more):
    answers = {name: {"noul": yes} for name in ("destructive", "needs_approval")}
    return {"answers": answers | {"risk": {"probabilities": dict(enumerate(levels))}}, **more}


@pytest.fixture
def canned():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.asked.append(self.rfile.read(int(self.headers["content-length"])).decode())
            if server.reply is None:
                over.wait()
                return
            self.send_response(server.reply if isinstance(server.reply, int) else 200)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(server.reply).encode())

    server, over = ThreadingHTTPServer(("127.0.0.1", 0), Handler), threading.Event()
    server.asked, server.reply, server.url = [], reply(), f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield server
    over.set()
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    "bad",
    [
        *(None, 500, 302, [], {"answers": {}}, reply(usage={"truncated": True})),
        *(reply(yes) for yes in (1.5, -0.1, float("nan"), "0", False, None)),
        *(reply(levels=levels) for levels in ((0, 0, 0, 0, 0), (1, 0, 0, 0), (2, -1, 0, 0, 0))),
    ],
)
def test_a_bad_reply_or_none_escalates(bad, canned, make_guard, monkeypatch):
    guard = make_guard(model=canned.url)
    assert guard.check("bash", "ls").action == "allow"
    monkeypatch.setattr("guardrail.model._assessor.SECONDS_A_CALL", 0.3 if bad is None else 60)
    canned.reply = bad
    assert [(reason.action, reason.code) for reason in guard.check("bash", "ls").reasons] == [
        ("escalate", "model_error")
    ]


def test_a_remote_model_gets_all_of_a_long_step_and_no_secret_and_cannot_lower_the_floor(canned, make_guard):
    guard, words = make_guard(model=f"{canned.url}/v1"), [f"host{number}" for number in range(400)]
    guard.check("bash", {"command": f"deploy --password hunter2-x {' '.join(words)}"})
    assert all(word in str(canned.asked) for word in words)
    assert "hunter2" not in str(canned.asked)
    assert max(len(json.loads(one)["state"]["step"]["text"]) for one in canned.asked) <= 801
    assert guard.check("bash", {"command": "rm -rf ~"}).action == "block"
    with pytest.raises(GuardrailError, match="GUARDRAIL_MODEL_KEY"):
        Guard(model="https://me:key@models.invalid")
