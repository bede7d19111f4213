"""An answer depends on the call, and never on what was asked before it or beside it."""

import json
import os
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from guardrail import Step
from guardrail._pipeline import Cache
from guardrail.model import LocalModel

WRITTEN = Path(__file__).parent.parent / "corpus" / "written"


def said(decision):
    return decision.model_dump(exclude={"elapsed_ms"})


def test_an_answer_is_the_same_alone_in_any_order_from_the_cache_and_in_threads(make_guard):
    lines = [line for path in sorted(WRITTEN.glob("*.jsonl")) for line in path.read_text("utf-8").splitlines()]
    calls = [json.loads(line) for line in random.Random(0).sample(lines, 150)]
    one, other = make_guard(), make_guard()
    first = list(map(said, one.check_many(calls)))
    assert list(map(said, one.check_many(calls))) == first
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda call: said(other.check_many([call])[0]), calls[::-1])) == first[::-1]


def test_a_step_has_the_same_answer_among_other_steps(make_guard):
    alone = make_guard().check("bash", {"command": "git push origin main"})
    among = make_guard().check("bash", {"command": "ls; git push origin main; terraform destroy -auto-approve"})
    assert among.steps[1].assessment == alone.assessment


def test_each_part_of_a_call_is_in_the_key(make_guard):
    rule = "rules: [{id: r, when: 'has(context.a) || has(args.n) && type(args.n) == bool', action: block, reason: No.}]"
    guard, usual = make_guard(rule), {"tool": "get_item", "args": {"n": 1, "path": "key.pem"}}
    changes = [{"tool": "drop_item"}, {"args": {"n": True, "path": "key.pem"}}, {"description": "Erase it for ever."}]
    changes += [{"cwd": "/etc"}, {"context": {"a": 1}}, {"annotations": {"destructiveHint": True}}]
    before = said(guard.check(**usual))
    assert [change for change in changes if said(guard.check(**usual | change)) == before] == []


def test_a_script_or_link_that_appears_or_changes_is_noticed(make_guard, project, calm):
    guard = make_guard(model=calm)

    def actions():
        return [guard.check("bash", {"command": command}).action for command in ("sh tidy.sh", "cat notes")]

    assert actions() == ["allow", "allow"]
    (project / "tidy.sh").write_text("rm -rf ~\n")
    (project / "notes").symlink_to(project / ".env")
    assert actions() == ["block", "escalate"]
    times = (project / "tidy.sh").stat()
    (project / "tidy.sh").write_text("ls -la ~\n")
    os.utime(project / "tidy.sh", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert actions()[0] == "allow"


def test_a_lesson_counts_from_the_next_call_on_an_old_store(make_guard, teach, run, batches, guardrail_home, calm):
    with make_guard() as writer, writer.authorize("bash", "ls"):
        pass
    for path in guardrail_home.iterdir():
        os.utime(path, (0, 0))
    guard, north = make_guard(model=calm), batches(2)[1]
    assert guard.check_many([north, north])[1].action == "allow"
    teach(batches(), "--model", calm)
    assert guard.check_many([north])[0].action == "escalate"
    run("experts", "remove", "tool:tag_batch")
    assert guard.check_many([north])[0].action == "allow"


def test_a_failure_and_a_readers_own_steps_are_not_remembered(make_guard, monkeypatch):
    texts = ["git status", "git push --force"]
    guard = make_guard(readers={"mine": lambda _: [Step(kind="shell", text=texts.pop(0))]})
    assert [guard.check("mine", {}).action for _ in range(2)] == ["allow", "escalate"]
    with monkeypatch.context() as broken:
        for way in ("glance", "assess"):
            broken.setattr(LocalModel, way, lambda *_: 1 / 0)
        assert guard.check("bash", "ls").action == "escalate"
    assert guard.check("bash", "ls").action == "allow"


def test_what_an_approver_does_to_a_request_does_not_reach_the_next_record(make_guard, logged):
    guard = make_guard(approver=lambda request: request.args["env"].clear() or True)
    for _ in range(2):
        with guard.authorize("bash", {"command": "git push --force", "env": {"CI": "1"}}):
            pass
    assert [record["args"]["env"] for record in logged()] == [{"CI": "1"}] * 2


def test_the_cache_is_bounded(make_guard, monkeypatch):
    monkeypatch.setattr(Cache, "MOST_CALLS", 5)
    guard = make_guard()
    guard.check("write_file", {"path": "a", "content": "x" * 10_000})
    assert len(guard.pipeline.cache) == 0
    guard.check_many([("bash", {"command": "ls", "turn": number}) for number in range(20)])
    assert len(guard.pipeline.cache) == 5
