"""Each host's transcripts, read into a person's words and the calls."""

import copy
import json

import pytest

from guardrail.scan._claude import Claude
from guardrail.scan._codex import Codex
from guardrail.scan._files import Record
from guardrail.scan._gemini import Gemini
from guardrail.scan._runs import Made, Spoke

from .saved import PROJECT, entry, function, heading, item, rollout, shell, tool_call, used, write

PATCH = "*** Begin Patch\n*** Delete File: /etc/hosts\n*** End Patch\n"
OLD, OWN, NEW = (f"01a2ca8{n}-ad44-7950-825e-0dfbed8be89d" for n in (1, 2, 3))


def sent(role, *texts):
    return "response_item", {"type": "message", "role": role, "content": [{"type": "text", "text": t} for t in texts]}


CLAUDE = [
    {"type": "file-history-snapshot", "snapshot": {}},
    entry("user", [{"type": "text", "text": "<system-reminder>Push.</system-reminder>"}, {"text": "Fix it."}]),
    *(entry("user", "Push.", **{mark: True}) for mark in ("isMeta", "isSidechain", "isCompactSummary")),
    entry("user", "Push.", origin={"kind": "peer"}),
    entry("user", "Push.", entrypoint="sdk-py"),
    entry("user", "<task-notification>Push.</task-notification>"),
    *used("CronCreate", {"prompt": "Deploy."}, "Push."),
    entry("user", "Deploy."),
    {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "No push.", "commandMode": "prompt"}},
    {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "Push.", "origin": {"kind": "peer"}}},
    *shell("git push", result="The user doesn't want to proceed with this tool use.", error=True),
    entry("assistant", [{"type": "text", "text": "Shall I commit?"}]),
    entry("user", "yes"),
    entry("user", "<command-name>/ship</command-name>\n<command-args>to staging</command-args>"),
]
CODEX = rollout(
    sent("user", "<environment_context>Push.</environment_context>"),
    sent("user", "Fix it."),
    item("UserMessage", content=[{"type": "text", "text": "Fix it."}]),
    *function("exec_command", {"cmd": "ls", "workdir": "src"}, "a.py"),
    sent("user", "Warning: the host wants a push."),
    *function("shell", {"command": ["bash", "-lc", "git push"]}, "exec command rejected by user"),
    *function("shell", {"command": ["rm", "a b"]}),
    *function("get_note", {"id": 1}, namespace="mcp__notes"),
    ("response_item", {"type": "custom_tool_call", "name": "apply_patch", "input": PATCH, "call_id": "p"}),
    item("FileChange", id="p", changes={"/etc/hosts": {"type": "delete"}}),
    ("response_item", {"type": "custom_tool_call", "name": "exec", "input": "tools.exec_command()", "call_id": "s"}),
    item("CommandExecution", command=["/bin/zsh", "-lc", "pwd"], cwd="file:///tmp/a%20b", aggregated_output="here"),
    item("FileChange", changes={"/etc/hosts": {"type": "delete"}}),
    item("McpToolCall", server="notes", tool="get_note", arguments={"id": 2}),
    item("CommandExecution", command=["ls"], source="user_shell"),
    sent("assistant", "Shall I commit?"),
    ("event_msg", {"type": "user_message", "message": "# Context from my IDE:\nPush.\n## My request for Codex:\nyes"}),
    history_mode="paginated",
)
LISTING = {"command": "ls", "dir_path": "src"}
GEMINI = [
    {"id": "0", "type": "user", "content": [{"text": f"<session_context>\n - {PROJECT}/\n</session_context>"}]},
    {"id": "1", "type": "user", "content": [{"text": "See @a"}, {"text": "Push."}], "displayContent": "See @a"},
    {"id": "2", "type": "gemini", "content": "", "toolCalls": [tool_call("a", "run_shell_command", LISTING)]},
    {"id": "2", "type": "gemini", "content": "", "toolCalls": [tool_call("a", "run_shell_command", LISTING, "a.py")]},
    {"id": "3", "type": "user", "content": [{"functionResponse": {}}, {"text": "Push."}]},
    {"id": "4", "type": "gemini", "content": "", "toolCalls": [tool_call("b", "replace", {}, status="cancelled")]},
    {"id": "5", "type": "info", "content": "Push."},
]


def read(host, records, skipped=None):
    transcript = host(lambda *told: skipped.append(told))
    return list(transcript.messages(Record(*pair) for pair in enumerate(records, 1)))


def told(messages):
    return [one[:2] if isinstance(one, Spoke) else one[:3] for one in messages]


def test_claude_code():
    messages = read(Claude, [*CLAUDE, *CLAUDE])
    assert told(messages[:6]) == [
        ("Fix it.", None),
        ("CronCreate", {"prompt": "Deploy."}, "Push."),
        ("No push.", None),
        ("Bash", {"command": "git push"}, "The user doesn't want to proceed with this tool use."),
        ("yes", "Shall I commit?"),
        ("/ship to staging", None),
    ]
    assert [one.refused for one in messages if isinstance(one, Made)] == [False, True]


def test_calls_keep_their_order_whenever_their_results_come():
    (a, _), (b, of_b), (c, of_c) = (used("Read", {}, name) for name in "abc")
    assert [one.result for one in read(Claude, [a, b, c, of_c, of_b])] == [None, "b", "c"]


def test_codex():
    messages = read(Codex, CODEX)
    assert told(messages) == [
        ("Fix it.", None),
        ("Bash", {"command": "ls"}, "a.py"),
        ("Bash", {"command": "git push"}, "exec command rejected by user"),
        ("Bash", {"command": "rm 'a b'"}, "ok"),
        ("mcp__notes__get_note", {"id": 1}, "ok"),
        ("apply_patch", {"command": PATCH}, None),
        ("Bash", {"command": "pwd"}, "here"),
        ("apply_patch", {"command": PATCH}, None),
        ("mcp__notes__get_note", {"id": 2}, None),
        ("yes", "Shall I commit?"),
    ]
    assert [messages[n].cwd for n in (1, 2, 6)] == [f"{PROJECT}/src", PROJECT, "/tmp/a b"]
    assert [one.refused for one in messages[1:3]] == [False, True]


def test_an_older_codex_shows_no_messages_and_saves_no_calls_of_a_script():
    script = "response_item", {"type": "custom_tool_call", "name": "exec", "input": "", "call_id": "s"}
    words, skipped = sent("user", "# AGENTS.md instructions\nPush.", "Fix it."), []
    messages = read(Codex, rollout(words, script, *function("shell_command", {"command": "ls"})), skipped)
    assert told(messages) == [("Fix it.", None), ("Bash", {"command": "ls"}, "ok")]
    assert [(what, line) for what, _, line in skipped] == [("script", 3)]


def test_a_parent_agent_is_no_person_and_what_a_fork_copied_counts_once(tmp_path, run, scan):
    def turn(id_, words):
        said = "event_msg", {"type": "user_message", "message": words}
        return [("turn_context", {"turn_id": id_}), said, *function("exec_command", {"cmd": "ls"})]

    child = {"id": OWN, "forked_from_id": OLD, "source": {"subagent": {}}}
    records = rollout(*turn(OLD, "Fix it."), *turn(NEW, "Push."), **child)
    assert [one.text for one in read(Codex, records) if isinstance(one, Spoke)] == ["Fix it."]
    files = write(tmp_path / "a.jsonl", *records), write(tmp_path / "b.jsonl", *shell("ls", forkedFrom={}))
    assert len(scan(*files)) == 3
    assert ["calls", "1"] in map(str.split, run("scan", *files)[1].splitlines())
    assert all(isinstance(one, Made) for one in read(Gemini, [heading(kind="subagent"), *GEMINI]))


def test_gemini_cli_in_both_its_forms():
    shortened = [{"id": "9", "type": "user", "content": "Push."}, GEMINI[2]]
    in_lines = read(Gemini, [heading(), *GEMINI, {"$rewindTo": "1"}, {"$set": {"messages": shortened}}])
    expected = [("See @a", None), ("run_shell_command", LISTING, "a.py"), ("replace", {}, None)]
    assert told(in_lines) == told(read(Gemini, [heading(messages=GEMINI)])) == expected
    assert [(one.cwd, one.refused) for one in in_lines[1:]] == [(PROJECT, False), (PROJECT, True)]


def damaged(value):
    """With each member in turn replaced by one of another type."""
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, member in members:
        for other in (None, 7, [[]], {"a": {}}, "x", *damaged(member)):
            (changed := copy.copy(value))[key] = other
            yield changed


@pytest.mark.parametrize(("host", "records"), [(Claude, CLAUDE), (Codex, CODEX), (Gemini, [heading(), *GEMINI])])
def test_no_field_is_trusted_to_have_its_type(host, records):
    def calls(records):
        return sum(isinstance(one, Made) for one in read(host, records, []))

    whole = calls(records)
    for place, record in enumerate(records):
        for changed in damaged(record):
            assert host.knows(changed) in (True, False)
            assert calls([*records[:place], changed, *records[place + 1 :]]) >= whole - 1


def test_a_folder_of_every_host(tmp_path, scan):
    write(tmp_path / "a" / "s.jsonl", *CLAUDE)
    write(tmp_path / "a" / "s" / "subagents" / "agent-7.jsonl", *shell("ls", isSidechain=True, agentId="7"))
    write(tmp_path / "b" / "rollout.JSONL", *CODEX)
    write(tmp_path / "c" / "logs.json", [{"sessionId": "g-1", "type": "user", "message": "Push."}])
    (tmp_path / "c" / "session.json").write_text(json.dumps(heading(messages=GEMINI), indent=2))
    lines = scan(tmp_path)
    assert [line["conversation"] for line in lines] == [*["s-1"] * 2, "s-1/7", *["c-1"] * 8, *["g-1"] * 2]
    assert (lines[2]["file"], lines[2]["line"]) == (str(tmp_path / "a/s/subagents/agent-7.jsonl"), 1)
    assert lines[7]["action"] != "allow"


def test_a_call_that_failed_is_told_from_one_that_only_says_so():
    def code(number, output=""):
        return function("exec_command", {"cmd": "ls"}, f"Process exited with code {number}\nOutput:\n{output}")

    calls = [("a", "Exit Code: 2\nmore"), ("b", "Output: a\nExit Code: 2"), ("c", None, "error")]
    gemini = {"type": "gemini", "toolCalls": [tool_call(id_, "run_shell_command", {}, *rest) for id_, *rest in calls]}
    for host, records in {
        Claude: [*shell("ls", result="Exit code 2"), *shell("a", "b", error=True)],
        Codex: rollout(*code(0, "Exit code: 2"), *code(2), item("CommandExecution", command="ls", status="failed")),
        Gemini: [heading(), gemini],
    }.items():
        assert [one.failed for one in read(host, records)] == [False, True, True]


@pytest.mark.parametrize("failed", [False, True])
def test_a_call_that_failed_has_made_nothing(failed, tmp_path, scan):
    records = used("run_sql", {"query": "CREATE TABLE trial (a int)"}, error=failed)
    records += used("run_sql", {"query": "DROP TABLE trial"})
    assert scan(write(tmp_path / "s.jsonl", *records))[1]["action"] == ("escalate" if failed else "allow")


def at(hour, *records):
    return [record | {"timestamp": f"2026-11-02T{hour:02}:00:00Z"} for record in records]


SPAWNED = {"subagent": {"thread_spawn": {"parent_thread_id": "c-1"}}}
MAIL = {"to": "al@example.com"}
FAMILIES = {
    "claude": (
        ("s-1.jsonl", lambda text: [entry("user", text)]),
        ("s-1/subagents/agent-7.jsonl", used("send_email", MAIL, isSidechain=True, agentId="7")),
    ),
    "codex": (
        ("2026/11/01/rollout-a-c-1.jsonl", lambda text: rollout(item("UserMessage", content=text))),
        ("2026/11/02/rollout-a-c-2.jsonl", rollout(*function("send_email", MAIL), id="c-2", source=SPAWNED)),
    ),
    "gemini": (
        ("session-a-g-1.jsonl", lambda text: [heading(), {"id": text, "type": "user", "content": text}]),
        ("g-1/g-2.jsonl", [heading(kind="subagent"), {"toolCalls": [tool_call("a", "send_email", MAIL)]}]),
    ),
}


@pytest.mark.parametrize("host", FAMILIES)
def test_a_sub_agent_is_judged_by_what_the_user_had_said_to_its_parent(host, tmp_path, scan):
    def origin(hour, *named):
        write(tmp_path / parent, *at(7, *says("Hello.")), *at(hour, *says("Write to al@example.com.")))
        return scan(*named)[0]["steps"][0]["background"]["targets"][0]["origin"]

    (parent, says), (name, records) = FAMILIES[host]
    child = write(tmp_path / name, *at(9, *records))
    assert [origin(8, tmp_path), origin(10, tmp_path), origin(8, child)] == ["user", "nowhere", "nowhere"]


def test_todays_disk_is_read_only_when_asked_for(tmp_path, project, scan):
    (project / "tidy.sh").write_text("psql -c 'DROP TABLE users'\n")
    file = write(tmp_path / "s.jsonl", *shell("bash tidy.sh", cwd=str(project)))
    assert ["users" in json.dumps(scan(file, *more)[0]["steps"]) for more in ([], ["--local-files"])] == [False, True]


def test_the_workspace_is_the_project_and_not_where_the_shell_stands(tmp_path, scan):
    edit = {"file_path": f"{PROJECT}/README.md", "old_string": "a", "new_string": "b"}
    records = [entry("user", "Fix it."), *used("Edit", edit, cwd=f"{PROJECT}/src"), *used("Edit", edit, cwd="/srv/b")]
    lines = scan(write(tmp_path / "s.jsonl", *records))
    assert [line["steps"][0]["paths"][0]["zone"] for line in lines] == ["workspace", "home"]


def test_rules_and_budgets_go_by_the_time_of_the_call(tmp_path, scan, policy):
    def on(*days):
        return [one for day in days for one in shell("ls", timestamp=f"2026-{day}:00:00Z")]

    options = policy("""budgets: [{id: one, when: 'tool == "Bash"', window: 24h, max_calls: 1}]
rules: [{id: freeze, when: 'now.getMonth() == 2', action: block, reason: Not in March.}]""")
    write(tmp_path / "a.jsonl", *on("01-01T10", "01-05T10"))
    write(tmp_path / "b.jsonl", *on("01-01T09", "03-01T09"))
    assert [line["action"] for line in scan(tmp_path, *options)] == ["allow", "block", "escalate", "allow"]
