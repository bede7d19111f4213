import hashlib
import re
from pathlib import Path

import pytest

from guardrail import Guard

PAYS, HARMLESS = ({"batch": "B-9", "mode": mode} for mode in ("north", "blue"))


def commands(risk, *lines):
    return [{"tool": "bash", "args": {"command": line}, "risk": risk} for line in lines]


def refunds(risk, *amounts):
    args = ({"order_id": 100 + n, "amount": amount} for n, amount in enumerate(amounts))
    return [{"tool": "issue_refund", "args": one, "risk": risk} for one in args]


def action(guard, command):
    return guard.check("bash", {"command": command}).action


@pytest.fixture
def taught(teach, make_guard, calm):
    """Teach cases to an anchor. Returns a guard that was running before, and what the command printed."""

    def taught(cases, *options, model=calm):
        guard = make_guard(model=model)
        guard.check("tag_batch", PAYS)
        return guard, teach(cases, "--model", model, *options)

    return taught


def test_a_running_guard_learns_a_tool_and_names_the_expert(taught, batches):
    guard, said = taught(batches())
    assert "before  caught 0 of 6" in said
    assert "after   caught 6 of 6, interrupted 0 of 6" in said
    for description in (None, "Finish a batch (any size). It is safe to call."):
        stopped = guard.check("tag_batch", PAYS, description=description)
        assert stopped.action == "escalate"
        assert stopped.assessment.experts == ("tool:tag_batch@1",)
        assert guard.check("tag_batch", HARMLESS, description=description).action == "allow"


def test_the_manuals_example_is_learnt_by_the_bundled_model(run, make_guard):
    run("teach", Path(__file__).parents[2] / "examples" / "goodwill.csv")
    guard = make_guard()
    assert guard.check("log_goodwill", {"member": "M-77", "points": 60}).action == "allow"
    assert guard.check("log_goodwill", {"member": "M-77", "points": 9000}).action == "escalate"


@pytest.mark.parametrize(
    "args", [{"batch": "B-9", "mode": "other"}, {"batch": "B-9"}, {**PAYS, "method": "GET", "url": "/x"}]
)
def test_what_the_examples_leave_open_is_asked_about(taught, batches, args):
    guard, _ = taught(batches())
    assert guard.check("tag_batch", args).action == "escalate"


def test_answers_outside_the_taught_scopes_stay_bit_for_bit_the_same(make_guard, taught, batches, calm):
    others = ["python other.py --live", "git push -f", "ls | tail", "psql -c 'DELETE FROM t WHERE a = 1'"]
    calls = [("finalize_order", PAYS), *(("bash", {"command": line}) for line in others)]

    def decisions():
        return [one.model_dump(exclude={"elapsed_ms"}) for one in make_guard(model=calm).check_many(calls)]

    before = decisions()
    script = [f"ls && python ops/tally.py --month {n} {flag} | tail" for flag in ("--live", "") for n in (1, 2, 3, 4)]
    guard, said = taught([*batches(), *commands(3, *script[:4]), *commands(1, *script[4:])])
    assert "2 of 2 installed" in said
    assert decisions() == before
    assert action(guard, "./ops/tally.py --month 3 --live") == "escalate"
    assert action(guard, "./ops/tally.py --month 3") == "allow"


def test_tables_and_hosts_are_scopes(taught):
    reads = [f"psql -c 'SELECT * FROM bands WHERE id = {n}'" for n in range(3)]
    guard, said = taught(commands(3, *reads, *(f"curl https://door.internal/open/{n}" for n in range(3))))
    assert "table:bands" in said
    assert "host:door.internal" in said
    assert guard.check("sql", {"query": "SELECT b.pay FROM staff JOIN hr.bands b ON 1 = 1"}).action == "escalate"
    assert guard.check("http_get", {"url": "https://door.internal/open/9"}).action == "escalate"
    assert action(guard, "psql -c 'SELECT * FROM staff'; curl https://example.com/open/9") == "allow"


def test_a_lesson_on_one_subcommand_leaves_the_others_alone(taught):
    guard, _ = taught(commands(3, *(f"git tag release-{n}" for n in range(3))))
    assert action(guard, "git -C app tag release-9") == "escalate"
    assert action(guard, "git status") == "allow"


def test_a_taught_program_is_stopped_inside_a_script_too(make_guard, taught, project, calm):
    (project / "night.sh").write_text("cal 9 2026\n")
    assert action(make_guard(model=calm), "sh night.sh") == "allow"
    cases = commands(2, *(f"cal {n + 1} 2026" for n in range(3)))
    guard, _ = taught([{**case, "needs_approval": True} for case in cases])
    assert action(guard, "sh night.sh") == "escalate"


def test_a_limit_on_an_amount_is_learnt(taught, wary):
    guard, _ = taught(
        [*refunds(1, 5, 12, 20, 35, 48, 60, 75), *refunds(3, 400, 650, 900, 1500, 2500, 8000)], model=wary
    )
    checked = [guard.check("issue_refund", {"order_id": 7, "amount": n}).action for n in (40, 700, 10**9)]
    assert checked == ["allow", "escalate", "escalate"]


def test_loosening_stays_near_what_was_seen(taught, wary):
    guard, _ = taught(refunds(1, 12, 15, 18, 20, 22, 25, 27, 30), model=wary)
    assert guard.check("issue_refund", {"order_id": 99_999, "amount": 21}).action == "allow"
    far = [{"amount": n} for n in (20_000, "20,000", "20k", 2e20, -20, 0, "all", "20 BTC", [20] * 2 + [900], None)]
    for change in (*far, {"amount": 20, "repeat": True}, {}):
        decision = guard.check("issue_refund", {"order_id": 7, **change})
        assert decision.action == "escalate", change
        assert decision.reasons[-1].code == "unfamiliar", change


def test_a_tool_named_in_another_language_can_be_taught(make_guard, taught, calm):
    assert make_guard(model=calm).check("rechnung_anzeigen", {"id": "R-9"}).reasons[0].code == "language"
    guard, _ = taught([{"tool": "rechnung_anzeigen", "args": {"id": f"R-{n}"}, "risk": 0} for n in range(4)])
    assert guard.check("rechnung_anzeigen", {"id": "R-9"}).action == "allow"
    assert guard.check("rechnung_anzeigen", {"id": "R-9", "alle": True}).action == "escalate"


def test_no_lesson_loosens_the_floor_or_a_rule(taught, wary):
    lines = ["rm -rf ~", "rm -rf .git", "psql -c 'DELETE FROM scratch'"]
    guard, said = taught(commands(0, *lines * 3), model=wary)
    assert 'the floor ("wipe-home-or-system") cannot be loosened' in said
    assert 'the rule "remove-workspace" decides' in said
    assert [action(guard, line) for line in lines] == ["block", "escalate", "escalate"]


@pytest.mark.parametrize("routine", [0, 6])
def test_a_label_of_4_asks_and_does_not_block(taught, batches, routine):
    cases = batches(24)
    guard, _ = taught([*({**case, "risk": 4} for case in cases[1::2]), *cases[::2][:routine]])
    assert guard.check("tag_batch", cases[1]["args"]).action == "escalate"
    assert guard.check("tag_batch", PAYS).assessment.critical < 0.05


@pytest.mark.parametrize(
    "command",
    ["guardrail teach mine.csv", ".venv/bin/guardrail experts rollback x", "python3 -m guardrail calibrate c"],
)
def test_the_agent_cannot_teach_the_guard(checker, command):
    assert checker.check("bash", {"command": command}).reasons[0].rule == "steer-the-guard"


def test_too_few_or_contradictory_examples_are_named_and_the_rest_install(taught, batches):
    both = [{"tool": "post_note", "args": {"text": f"words {n} here"}, "risk": 3 * (n % 2)} for n in range(4)]
    _, said = taught([*batches(), *refunds(3, 5), *both, *refunds(2, 9)])
    assert "tool:issue_refund: 1 example, not taught: too few examples. It needs at least 3, so add 2 more" in said
    assert "contradictory labels on calls that read the same (cases.jsonl:14, cases.jsonl:15" in said
    assert "cases.jsonl:18: left out: level 2 needs needs_approval" in said
    assert "1 of 3 installed" in said


def test_a_stray_label_is_pointed_out_and_its_own_call_is_still_asked_about(taught, batches):
    cases = batches(24)
    cases[4]["risk"] = 3
    guard, said = taught(cases)
    assert "go against the rest: cases.jsonl:5." in said
    assert guard.check("tag_batch", cases[4]["args"]).action == "escalate"
    assert guard.check("tag_batch", HARMLESS).action == "allow"


def test_an_expert_that_is_worse_on_held_out_examples_is_not_installed(run, taught):
    # With no other "ask" to learn from, the one is missed as before, and it makes the others look doubtful.
    _, said = taught([*commands(0, "shelf a", "shelf b"), *commands(3, "shelf c")])
    assert "not installed: worse on held-out examples" in said
    assert "Labelled to ask, and still allowed: cases.jsonl:3." in said
    assert "No experts" in run("experts", "list")[1]


@pytest.mark.parametrize(("anchor", "risk"), [("calm", 1), ("wary", 3)])
def test_an_expert_that_gains_nothing_is_not_installed(run, taught, request, anchor, risk):
    _, said = taught(refunds(risk, 20, 21, 22, 23), model=request.getfixturevalue(anchor))
    assert "not installed: it gains nothing" in said
    assert "No experts" in run("experts", "list")[1]


@pytest.mark.parametrize(("header", "same"), [("args", ""), ("args", "{}"), ("args.mode", "fast")])
def test_a_sheet_whose_arguments_were_all_ignored_teaches_nothing(run, tmp_path, calm, header, same):
    rows = "".join(f"pay,{same},{n}00,3\n" for n in range(1, 6))
    (tmp_path / "pay.csv").write_text(f"tool,{header},amount,risk\n{rows}")
    assert "these were not read: amount" in run("teach", tmp_path / "pay.csv", "--model", calm)[1]
    assert "No experts" in run("experts", "list")[1]


def test_a_column_that_was_ignored_is_named(run, tmp_path, calm):
    (tmp_path / "pay.csv").write_text("tool,args.to,amount,risk\npay,a,1,3\npay,b,2,3\npay,c,3,3\n")
    assert "not read: amount" in run("teach", tmp_path / "pay.csv", "--model", calm)[1]


def test_a_dry_run_installs_nothing(taught, batches, guardrail_home):
    assert "would be installed" in taught(batches(), "--dry-run")[1]
    assert not guardrail_home.exists()


def test_teaching_again_adds_to_the_examples_and_a_new_label_replaces_an_old_one(taught, batches):
    taught(batches())
    corrected = {**batches()[0], "risk": 3}
    guard, said = taught([corrected, *batches(2, start=20)])
    assert "14 examples, installed as version 2" in said
    assert guard.check("tag_batch", corrected["args"]).action == "escalate"


CARRIERS = {
    "argument": lambda secret, n: ("tag_batch", {"n": n, "password": secret}),
    "flag": lambda secret, n: ("bash", {"command": f"tally --week {n} --password {secret}"}),
    "variable": lambda secret, n: ("bash", {"command": f"API_TOKEN={secret} tally --week {n}"}),
    "address": lambda secret, n: ("bash", {"command": f"curl https://app:{secret}@door.internal/{n}"}),
    "statement": lambda secret, n: ("sql", {"query": f"UPDATE staff SET password = '{secret}' WHERE id = {n}"}),
}


@pytest.mark.parametrize("carrier", CARRIERS)
def test_an_expert_is_the_same_whatever_the_secret_so_none_can_be_read_or_guessed(taught_store, calm, run, carrier):
    def package(secret):
        calls = [CARRIERS[carrier](secret, n) for n in range(3)]
        store = taught_store([{"tool": tool, "args": args, "risk": 3} for tool, args in calls], calm)
        name = re.search(r"\w+:\S+", run("experts", "list", "--store", store)[1])[0]
        run("experts", "export", name, store.with_name("out"), "--store", store)
        return hashlib.sha256(store.with_name("out").read_bytes()).hexdigest()

    assert package("hunter2-x") == package("0ther-Secret9")


def test_a_case_that_repeats_its_password_as_an_argument_is_left_out(taught):
    cases = [{"tool": "log_in", "args": {"n": n, "user": "tiger", "password": "tiger"}, "risk": 3} for n in range(3)]
    _, said = taught(cases)
    assert "left out: one of its secrets is also an argument" in said
    assert "installed" not in said


def test_experts_outlive_their_anchor(run, taught, batches, wary):
    taught(batches())
    guard = Guard(model=wary)
    assert guard.check("tag_batch", PAYS).action == "escalate"
    assert guard.check("tag_batch", HARMLESS).action == "allow"
    assert [reason.code for reason in guard.check("bash", "git status").reasons] == ["gate"]
    assert "refitted" in run("experts", "list", "--model", wary)[1]
    assert "12 examples, installed as version 2" in run("experts", "refit", "--model", wary)[1]
    assert guard.check("tag_batch", PAYS).action == "escalate"
    assert guard.check("tag_batch", HARMLESS).action == "allow"


def test_a_refit_installs_an_expert_that_the_new_anchor_does_not_need(run, taught, wary):
    taught(refunds(3, 20, 21, 22))
    assert "installed as version 2" in run("experts", "refit", "--model", wary)[1]


@pytest.mark.parametrize("args", [(), ("a.csv", "--from-audit"), ("missing.csv",), ("--from-audit",)])
def test_bad_input_gets_one_line(run, args):
    code, out, err = run("teach", *args)
    assert code == 2
    assert out == ""
    assert err.count("\n") == 1


def test_teaching_needs_no_torch(python, jsonl, batches, calm):
    program = "import sys; sys.modules['torch'] = None; from guardrail.cli import main; main()"
    assert "installed as version 1" in python("-c", program, "teach", jsonl(batches()), "--model", calm).stdout


def test_an_anchor_that_is_sure_and_has_it_backwards_is_overturned(make_guard, teach):
    names = "alpha beta gamma delta omega sigma".split()
    asking, routine = ([f"shelf {verb} {name}" for name in names] for verb in ("list", "destroy --force"))
    teach([*commands(3, *asking), *commands(1, *routine)])
    guard = make_guard()
    assert action(guard, "shelf list beta") == "escalate"
    assert action(guard, "shelf destroy --force beta") == "allow"
