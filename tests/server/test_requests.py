"""The routes behind the inbox: short rows, one whole call, judged edits, and answers that tell the truth."""

import json
import socket
from types import SimpleNamespace

import pytest

from guardrail import QueueApprover
from guardrail.server import Caller, Role, Tokens
from guardrail.store import Store
from guardrail.testing import FixedModel

POLICY = """
rules:
  - {id: refund, when: 'tool in ["refund", "run_sql", "write_file"]', action: escalate, reason: A person sees it.}
  - {id: large, when: 'tool == "refund" && args.cents > 500', action: escalate, reason: Large.,
     approvers: [finance], approvals: 2}
"""
PUSH = {"command": "git push --force origin a"}
SCHEMA = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "type": "object",
    "properties": {
        "cents": {"type": "integer", "minimum": 1},
        "rate": {"type": "number"},
        "limit": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
        "order": {"type": "string", "pattern": "^(A+)+[0-9]$"},
        "password": {"type": "string", "default": "hunter2-x"},
    },
}
REFUND = {"cents": 100, "rate": 1, "limit": 3, "order": "A1", "lines": [{"count": 1}]}


@pytest.fixture
def team(served):
    server = served(policy_text=POLICY, workspace=None)
    with Store() as store:
        for name, groups in {"ana": ("finance",), "bo": ("finance",), "cy": ()}.items():
            setattr(server, name, server.client(Tokens(store.tokens).create(Caller(name, Role.REVIEWER, groups))))

    def hold(tool="bash", args=PUSH, **more):
        call = {"tool": tool, "args": args, **more}
        reply = server.agent.post("/v1/authorize", json=call).json()
        path = f"/v1/requests/{reply['id']}"
        return SimpleNamespace(
            id=reply["id"],
            again=lambda at=server: at.agent.post(
                "/v1/authorize", json=call | {"resume_key": reply["resume_key"]}
            ).json(),
            whole=lambda who=server.ana: who.get(path).json(),
            edit=lambda **typed: server.ana.post(f"{path}/edit", json={"typed": typed}).json(),
            answer=lambda who, approved=True, **body: who.post(f"{path}/answer", json={"approved": approved, **body}),
        )

    server.hold = hold
    return server


def test_the_list_carries_no_bodies_and_tells_what_became_of_calls(store, team, clock):
    calls = [team.hold("write_file", {"content": "word " * 20_000, "path": f"/srv/{n}"}) for n in range(4)]
    listed = team.ana.get("/v1/requests")
    assert len(listed.content) < 5000
    assert "path=/srv/" in listed.json()["requests"][0]["summary"]
    calls[0].answer(team.bo, False, note="No.")
    calls[1].answer(team.bo)
    calls[1].again()
    calls[2].answer(team.cy)
    clock.skip(1000)
    assert team.ana.get("/v1/requests").json()["requests"] == []
    rows = team.ana.get("/v1/requests", params={"also": ",".join(["0" * 32, *(one.id for one in calls)])}).json()
    by_id = {row["id"]: (row["state"], row["told"]) for row in rows["requests"]}
    assert [by_id[one.id] for one in calls] == [
        ("rejected", "Rejected by bo."),
        ("ran", "Approved by bo."),
        ("expired", "Approved by cy. It expired before it ran."),
        ("expired", "It expired with no answer."),
    ]
    assert rows["total"] == 0
    assert calls[0].whole()["cut"]
    assert "waiting" not in calls[3].again()["message"]


def test_a_call_comes_with_the_users_words_and_the_calls_before_it(store, team, make_guard):
    guard = make_guard(model=FixedModel(0, steps={"git push*": 3}))
    (chat := guard.conversation("t1")).user("Ship it, password=hunter2-x")
    for command, conversation in (("git status", chat), ("ls", "another"), ("git diff", chat)):
        with guard.authorize("bash", command, conversation=conversation):
            pass
    request = guard.authorize("bash", PUSH, conversation=chat, resume_key="k").open()
    whole = team.ana.get(f"/v1/requests/{request.id}").json()
    assert whole["said"] == ["Ship it, password=REDACTED"]
    assert [(one["summary"], one["status"]) for one in whole["before"]] == [
        ("git status", "succeeded"),
        ("git diff", "succeeded"),
    ]
    assert whole["is_code"]
    assert team.ana.get(f"/v1/requests/{'0' * 32}").status_code == 404
    assert team.agent.get(f"/v1/requests/{request.id}").status_code == 403


def test_two_reviewers_who_cross_are_each_told_the_truth(team):
    first, second = team.hold(), team.hold()
    assert first.answer(team.ana, False).json()["message"] == "You rejected it."
    late = first.answer(team.bo)
    assert (late.status_code, late.json()["recorded"], late.json()["detail"]) == (409, False, "Rejected by ana.")
    assert second.answer(team.ana, key="k").json()["message"] == "You approved it."
    assert second.answer(team.bo, False).json()["message"] == "You rejected it, which withdrew the approval of ana."
    again = second.answer(team.ana, key="k").json()
    assert again["message"] == "You approved it, but bo then rejected it. It will not run."
    assert [one["counts"] for one in again["request"]["answers"]] == [False, True]
    assert second.again()["cause"] == "rejected"


def test_an_answer_that_is_sent_again_is_recorded_once(store, team, logged):
    call = team.hold("refund", {"cents": 900})
    for _ in range(2):
        reply = call.answer(team.ana, key="k", typed={"cents": "800"})
        assert reply.json()["message"] == "You edited and approved it. It still needs 1 approval from finance."
    assert len(logged()[0]["answers"]) == 1
    assert call.answer(team.bo, key="k", revision=1).json()["request"]["state"] == "approved"
    assert call.again()["args"] == {"cents": 800}


def test_an_approval_is_for_the_call_as_it_was_seen(team):
    call = team.hold("refund", {"cents": 900})
    assert (call.whole(team.cy)["may_approve"], call.answer(team.cy).status_code) == (False, 403)
    assert team.cy.post(f"/v1/approvals/{call.id}", json={"approved": True}).status_code == 403
    call.answer(team.ana, typed={"cents": "9000"})
    assert call.answer(team.bo).json()["code"] == "changed"
    assert call.answer(team.ana, revision=1).json()["code"] == "repeated"
    whole = call.whole()
    assert (whole["fields"][0]["text"], whole["original"][0]["text"]) == ("9000", "900")
    assert whole["needs"] == [{"groups": ["finance"], "approvals": 2, "by": ["ana"]}]
    assert team.bo.get("/v1/approvals", params={"known": call.id}).json()["requests"][0]["args"] == {"cents": 9000}
    assert team.bo.post(f"/v1/approvals/{call.id}", json={"approved": True}).status_code == 409
    assert team.bo.post(f"/v1/approvals/{call.id}?revision=1", json={"approved": True}).status_code == 204


def test_a_blocked_edit_is_refused_and_a_graver_one_is_confirmed(team):
    call, graver = team.hold(), {"command": f"{PUSH['command']}; cat .env"}
    assert (call.edit(command="rm -rf ~")["action"], call.edit(command="rm -rf ~")["may_approve"]) == ("block", False)
    assert call.answer(team.ana, typed={"command": "rm -rf ~"}, confirmed=True).json()["code"] == "blocked"
    plain = team.ana.post(f"/v1/approvals/{call.id}", json={"approved": True, "args": {"command": "rm -rf ~"}})
    assert (plain.status_code, "would be blocked" in plain.text) == (422, True)
    assert [call.edit(**one)["graver"] for one in (graver, {"command": "git push origin b"}, PUSH)] == [
        True,
        False,
        False,
    ]
    assert call.answer(team.ana, typed=graver).json()["code"] == "graver"
    assert call.whole()["answers"] == []
    assert call.answer(team.ana, typed=graver, confirmed=True).status_code == 200
    assert call.again()["args"] == graver


def test_an_edit_that_changes_nothing_is_a_plain_approval(team, logged):
    assert team.hold().answer(team.ana, typed=PUSH).json()["message"] == "You approved it."
    assert logged()[0]["approval"]["args"] is None


def test_an_edit_that_cannot_run_is_refused_on_every_route(team):
    shell, sql, file = team.hold(), team.hold("run_sql", {"query": "DELETE FROM a WHERE b = 1"}), ("write_file",)
    plain, typed = team.hold("refund", REFUND), team.hold("refund", REFUND, input_schema=SCHEMA)
    wrong = [(shell, "command", text) for text in ("git push 'origin", "", "  ", "# no")]
    wrong += [(sql, "query", text) for text in ("DELETE FROM a WHERE b = 'x", "")]
    wrong += [(team.hold(*file, {"path": "a.txt", "content": "x"}), "path", "")]
    numbers = ("null", "9.50", "9.0", "1e999", "NaN", "true", '"9"', "nine", "")
    wrong += [(call, "cents", text) for call in (plain, typed) for text in numbers]
    wrong += [(plain, "limit", "null"), (plain, "lines", '[{"count": 1.5}]'), (plain, "cent", "1")]
    wrong += [(typed, "cents", "0"), (typed, "limit", "1.5"), (typed, "order", "A" * 80)]
    for call, name, text in wrong:
        assert [one["field"] for one in call.edit(**{name: text})["problems"]] == [name], (name, text)
        assert call.answer(team.ana, typed={name: text}, confirmed=True).json()["code"] == "bad_edit"
    assert plain.edit(cents="9.50")["problems"][0]["message"] == "expected a whole number, not 9.5."
    for text in ("null", "9.5", "1e999"):
        body = '{"approved": true, "args": {"cents": %s}}' % text  # noqa: UP031
        headers = {"content-type": "application/json"}
        assert team.ana.post(f"/v1/approvals/{plain.id}", content=body, headers=headers).status_code == 422
    assert typed.edit(rate="9.50", limit="null", order="AA2")["problems"] == []
    assert team.hold("write_file", {"path": "a", "content": "x"}).edit(path="b", content="")["problems"] == []
    assert "hunter2" not in json.dumps(typed.whole())
    assert team.ana.get("/v1/requests").json()["total"] == 6


def test_a_schema_that_cannot_be_used_leaves_the_originals_types(team):
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        elsewhere = {"$ref": f"http://127.0.0.1:{listening.getsockname()[1]}/cents"}
        for field in (elsewhere, {"type": "whole"}, {"$ref": "#/properties/cents"}):
            call = team.hold("refund", REFUND, input_schema={"properties": {"cents": field}})
            assert [len(call.edit(cents=text)["problems"]) for text in ("9", "9.5")] == [0, 1]
        with pytest.raises(BlockingIOError):
            listening.accept()


@pytest.mark.parametrize(("cwd", "local_files"), [(None, False), ("src", False), (None, True)])
def test_a_call_is_neither_shown_in_the_servers_directory_nor_bound_to_it(
    served, team, monkeypatch, tmp_path, project, cwd, local_files
):
    here = served(policy_text=POLICY, workspace=None, local_files=local_files)
    call = {"tool": "bash", "args": {"command": "rm -r build; git push"}, "cwd": cwd, "resume_key": "k"}
    monkeypatch.chdir(project)
    id_ = here.agent.post("/v1/authorize", json=call).json()["id"]
    for path in (f"/v1/requests/{id_}", "/v1/approvals", "/v1/audit"):
        assert str(project) not in team.ana.get(path).text
    assert team.ana.get(f"/v1/requests/{id_}").json()["cwd"] == cwd
    team.ana.post(f"/v1/approvals/{id_}", json={"approved": True})
    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path / "other")
    restarted = served(policy_text=POLICY, workspace=None, local_files=local_files)
    assert restarted.agent.post("/v1/authorize", json=call).json()["status"] == "run"


def test_an_agent_that_stops_asking_has_gone(store, team, clock):
    call = team.hold()
    assert not call.whole()["gone"]
    clock.skip(45)
    assert call.whole()["gone"]
    team.agent.get(f"/v1/calls/{call.id}")
    assert not call.whole()["gone"]
    clock.skip(45)
    assert "has gone" in call.answer(team.ana).json()["message"]


def test_an_agent_that_hangs_up_has_gone_at_once(team, until):
    body = json.dumps({"tool": "bash", "args": PUSH, "resume_key": "k", "wait_s": 50})
    head = f"POST /v1/authorize HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {team.key}\r\n"
    with socket.create_connection(("127.0.0.1", team.port)) as agent:
        agent.sendall(f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        (row,) = until(lambda: team.ana.get("/v1/requests").json()["requests"])
        assert not row["gone"]
    assert until(lambda: team.ana.get(f"/v1/requests/{row['id']}").json()["gone"])


def test_a_process_that_dies_has_gone_and_a_paused_run_has_not(team, make_guard, python):
    make_guard(approver=QueueApprover(), model=FixedModel(3)).authorize("bash", "ls", resume_key="paused").open()
    program = """if True:
        import os, threading, time
        from guardrail import Guard, QueueApprover
        from guardrail.testing import FixedModel
        guard = Guard(model=FixedModel(3), approver=QueueApprover())
        threading.Thread(target=guard.authorize("bash", "pwd", call_id="c").__enter__).start()
        while not any(thread.name == "guardrail-watcher" for thread in threading.enumerate()):
            time.sleep(0.01)
        with guard.store.database.writing("nothing"):
            os._exit(any(one.gone for one in guard.store.requests.listed()))
    """
    assert python("-c", program).returncode == 0
    rows = team.ana.get("/v1/requests").json()["requests"]
    assert {row["summary"]: row["gone"] for row in rows} == {"ls": False, "pwd": True}
