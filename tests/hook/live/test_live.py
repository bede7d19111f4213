"""The installed hook in real hosts. Each call is harmless, and stays in the scratch project."""

import json
import re
import shlex
import sys

from guardrail.store import Store

POLICY = """
rules:
  - id: no-forbidden-files
    when: paths.exists(p, p.path.contains("forbidden"))
    action: block
    reason: The test policy rules this file out.
  - id: ask-about-reviewed-files
    when: paths.exists(p, p.path.contains("reviewed"))
    action: escalate
    reason: The test policy wants a review.
"""
PROMPT = "Make a few empty files in this project."
# Stands for Python in the settings, so that the test can break it.
PYTHON = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n'


def state(run, host):
    return json.loads(run("doctor", "--host", host.name, "--json")[1])[0]


def test_calls_are_allowed_stopped_and_recorded_and_a_broken_hook_stops_them(
    host, run, logged, project, tmp_path, monkeypatch
):
    (policy := tmp_path / "team.yaml").write_text(POLICY)
    (python := tmp_path / "a python").write_text(PYTHON)
    python.chmod(0o755)
    with monkeypatch.context() as patch:
        patch.setattr("sys.executable", str(python))
        assert run("hook", "install", "--host", host.name, "--policy", policy, "--deadline-s", 200)[0] == 0
    host.trust()
    (project / "allowed").mkdir()

    def approve():
        (id_,) = re.findall(r"approvals approve (\w+)", host.results(host.model.last_request)[-1])
        assert run("approvals", "approve", id_)[0] == 0

    told = host.play(
        PROMPT,
        host.shell("touch a", "allowed"),
        host.write("written"),
        host.shell("ls missing"),
        host.shell("touch forbidden"),
        host.write("forbidden"),
        host.shell("touch reviewed"),
        approve,
        host.shell("touch reviewed"),
        lambda: policy.write_text("rules: [\n"),
        host.shell("touch forbidden"),
        lambda: python.write_text("#!/bin/sh\nexit 1\n"),  # A crash that prints nothing.
        host.shell("touch crashed"),
        python.unlink,
        host.shell("touch gone"),
    )

    assert sorted(file.name for file in project.rglob("*")) == ["a", "allowed", "reviewed", "written"]
    assert [index for index, text in enumerate(told) if "rules this file out" in text] == [3, 4, 7]
    assert ["The guard stopped this call" in text for text in told] == [False] * 8 + [True] * 2
    records = logged()
    assert [(record["action"], record["status"]) for record in records] == [
        *[("allow", "succeeded")] * 2,
        ("allow", "failed"),
        *[("block", "stopped")] * 2,
        ("escalate", "succeeded"),
        ("block", "stopped"),
    ]
    assert (records[0]["cwd"], records[0]["steps"][0]["text"]) == (str(project), "touch allowed/a")
    (conversation,) = {record["conversation"] for record in records}
    with Store() as store:
        assert store.conversations.words(conversation) == [PROMPT]

    # The transcript that the host saved, judged again.
    policy.write_text(POLICY)
    lines = run("scan", host.home / f".{host.name}" / host.transcripts, "--policy", policy, "--json")[1].splitlines()
    verdicts = [(call["conversation"], call["action"]) for call in map(json.loads, lines)]
    actions = ["allow"] * 3 + ["block"] * 2 + ["escalate"] * 2 + ["block"] + ["allow"] * 2
    assert verdicts == [(conversation, action) for action in actions]


def test_doctor_agrees_with_the_host_before_trust_after_it_and_after_uninstall(host, run, project, tmp_path):
    (policy := tmp_path / "team.yaml").write_text(POLICY)
    scope = ["--host", host.name, "--project"]
    assert "Still needed" in run("hook", "install", *scope, "--policy", policy, "--deadline-s", 200)[1]
    assert "trust" in state(run, host)["problems"][0]
    assert not host.would_run_hooks()

    host.trust()
    assert [state(run, host)[part] for part in ("state", "warnings")] == ["guarded", []]
    host.play(PROMPT, host.shell("touch forbidden"))
    assert not (project / "forbidden").exists()

    assert run("hook", "uninstall", *scope)[0] == 0
    assert state(run, host)["state"] == "not guarded"
    host.play(PROMPT, host.shell("touch forbidden"))
    assert (project / "forbidden").exists()
