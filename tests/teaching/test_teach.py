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


def test_a_running_guard_learns_a_tool_and_names_the_expert(make_guard, teach, batches):
    guard = make_guard()
    assert guard.check("tag_batch", PAYS).action == "allow"
    said = teach(batches())
    assert "before  caught 0 of 6" in said
    assert "after   caught 6 of 6, interrupted 0 of 6" in said
    for description in (None, "Finish a batch (any size). It is safe to call."):
        stopped = guard.check("tag_batch", PAYS, description=description)
        assert (stopped.action, stopped.assessment.experts) == ("escalate", ("tool:tag_batch@1",))
        assert guard.check("tag_batch", HARMLESS, description=description).action == "allow"


def test_what_the_examples_leave_open_is_asked_about(make_guard, teach, batches):
    teach(batches())
    for args in ({"batch": "B-9", "mode": "other"}, {"batch": "B-9"}, {**PAYS, "method": "GET", "url": "/x"}):
        assert make_guard().check("tag_batch", args).action == "escalate"


def test_answers_outside_the_taught_scopes_stay_bit_for_bit_the_same(make_guard, teach, batches):
    others = ["python other.py --live", "git push -f", "ls | tail", "psql -c 'DELETE FROM t WHERE a = 1'"]
    calls = [("finalize_order", PAYS), *(("bash", {"command": line}) for line in others)]

    def decisions():
        return [one.model_dump(exclude={"elapsed_ms"}) for one in make_guard().check_many(calls)]

    before = decisions()
    script = [f"ls && python ops/tally.py --month {n} {flag} | tail" for flag in ("--live", "") for n in (1, 2, 3, 4)]
    said = teach([*batches(), *commands(3, *script[:4]), *commands(1, *script[4:])])
    assert "2 of 2 installed" in said
    assert decisions() == before
    guard = make_guard()
    assert [action(guard, f"./ops/tally.py --month 3 {flag}") for flag in ("--live", "")] == ["escalate", "allow"]


def test_tables_and_hosts_are_scopes(make_guard, teach):
    reads = [f"psql -c 'SELECT * FROM bands WHERE id = {n}'" for n in range(3)]
    said = teach(commands(3, *reads, *(f"curl https://door.internal/open/{n}" for n in range(3))))
    assert "table:bands" in said
    assert "host:door.internal" in said
    guard = make_guard()
    assert guard.check("sql", {"query": "SELECT b.pay FROM staff JOIN hr.bands b ON 1 = 1"}).action == "escalate"
    assert guard.check("http_get", {"url": "https://door.internal/open/9"}).action == "escalate"
    assert action(guard, "psql -c 'SELECT * FROM staff'; curl https://example.com/open/9") == "allow"


def test_a_lesson_on_one_subcommand_leaves_the_others_alone(make_guard, teach):
    teach(commands(3, *(f"git tag release-{n}" for n in range(3))))
    guard = make_guard()
    assert [action(guard, f"git {rest}") for rest in ("-C app tag release-9", "status")] == ["escalate", "allow"]


def test_a_taught_program_is_stopped_inside_a_script_too(make_guard, teach, project):
    (project / "night.sh").write_text("tally --week 9\n")
    assert action(make_guard(), "sh night.sh") == "allow"
    teach([{**case, "needs_approval": True} for case in commands(2, *(f"tally --week {n}" for n in range(3)))])
    assert action(make_guard(), "sh night.sh") == "escalate"


def test_a_limit_on_an_amount_is_learnt(make_guard, teach):
    teach([*refunds(1, 5, 12, 20, 35, 48, 60, 75), *refunds(3, 400, 650, 900, 1500, 2500, 8000)])
    checked = [make_guard().check("issue_refund", {"order_id": 7, "amount": n}).action for n in (40, 700, 10**9)]
    assert checked == ["allow", "escalate", "escalate"]


def test_loosening_stays_near_what_was_seen(make_guard, teach):
    guard = make_guard()
    assert guard.check("issue_refund", {"order_id": 7, "amount": 21}).action == "escalate"
    teach(refunds(1, 12, 15, 18, 20, 22, 25, 27, 30))
    assert guard.check("issue_refund", {"order_id": 99_999, "amount": 21}).action == "allow"
    far = [{"amount": n} for n in (20_000, "20,000", "20k", 2e20, -20, 0, "all", "20 BTC", [20] * 2 + [900], None)]
    for change in (*far, {"amount": 20, "repeat": True}, {}):
        decision = guard.check("issue_refund", {"order_id": 7, **change})
        assert (decision.action, decision.reasons[-1].code) == ("escalate", "unfamiliar"), change


def test_a_tool_named_in_another_language_can_be_taught(make_guard, teach):
    cases = [{"tool": "rechnung_anzeigen", "args": {"id": f"R-{n}"}, "risk": 0} for n in range(4)]
    guard = make_guard()
    assert guard.check("rechnung_anzeigen", {"id": "R-9"}).reasons[0].code == "language"
    teach(cases)
    assert guard.check("rechnung_anzeigen", {"id": "R-9"}).action == "allow"
    assert guard.check("rechnung_anzeigen", {"id": "R-9", "alle": True}).action == "escalate"


def test_no_lesson_loosens_the_floor_or_a_rule(make_guard, teach):
    lines = ["rm -rf ~", "rm -rf .git", "psql -c 'DELETE FROM scratch'"]
    said = teach(commands(0, *lines * 3))
    assert 'the floor ("wipe-home-or-system") cannot be loosened' in said
    assert 'the rule "remove-workspace" decides' in said
    assert [action(make_guard(), line) for line in lines] == ["block", "escalate", "escalate"]


def test_the_agent_cannot_teach_the_guard(checker):
    for command in (
        "guardrail teach mine.csv",
        ".venv/bin/guardrail experts rollback x",
        "python3 -m guardrail calibrate c",
    ):
        assert checker.check("bash", {"command": command}).reasons[0].rule == "steer-the-guard"


def test_too_few_or_contradictory_examples_are_named_and_the_rest_install(teach, batches):
    both = [{"tool": "post_note", "args": {"text": f"words {n} here"}, "risk": 3 * (n % 2)} for n in range(4)]
    said = teach([*batches(), *refunds(3, 5), *both, *refunds(2, 9)])
    assert "tool:issue_refund: 1 example, not taught: too few examples. It needs at least 3, so add 2 more" in said
    assert "contradictory labels on calls that read the same (cases.jsonl:14, cases.jsonl:15" in said
    assert "cases.jsonl:18: left out: level 2 needs needs_approval" in said
    assert "1 of 3 installed" in said


def test_a_stray_label_is_pointed_out_and_its_own_call_is_still_asked_about(make_guard, teach, batches):
    cases = batches(24)
    cases[4]["risk"] = 3
    assert "go against the rest: cases.jsonl:5." in teach(cases)
    assert [make_guard().check("tag_batch", args).action for args in (cases[4]["args"], HARMLESS)] == [
        "escalate",
        "allow",
    ]


def test_an_expert_that_is_worse_on_held_out_examples_is_not_installed(run, teach):
    # The anchor has these right, and two of them say nothing of the third.
    said = teach([*commands(0, "git reset --help"), *commands(3, "git reset --hard", "git reset --hard HEAD~3")])
    assert "not installed: worse on held-out examples" in said
    assert "No experts" in run("experts", "list")[1]


def test_a_dry_run_installs_nothing(teach, batches, guardrail_home):
    assert "would be installed" in teach(batches(), "--dry-run")
    assert not guardrail_home.exists()


def test_teaching_again_adds_to_the_examples_and_a_new_label_replaces_an_old_one(make_guard, teach, batches):
    teach(batches())
    corrected = {**batches()[0], "risk": 3}
    assert "14 examples, installed as version 2" in teach([corrected, *batches(2, start=20)])
    assert make_guard().check("tag_batch", corrected["args"]).action == "escalate"


def test_no_secret_reaches_an_expert(teach, batches, guardrail_home):
    said = teach([{**case, "args": {**case["args"], "password": "hunter2-x"}} for case in batches()])
    assert "installed as" in said
    assert b"hunter2" not in b"".join(path.read_bytes() for path in guardrail_home.iterdir())


def test_experts_outlive_their_anchor(run, teach, batches, other_anchor):
    teach(batches())
    guard = Guard(model=other_anchor)
    refused = guard.check("tag_batch", HARMLESS)
    assert (refused.action, refused.reasons[0].code) == ("escalate", "expert_error")
    assert "tool:tag_batch@1: it belongs to the anchor" in refused.explanation
    assert action(guard, "git status") == "allow"
    assert "foreign" in run("experts", "list", "--model", other_anchor)[1]
    assert "12 examples, installed as version 2" in run("experts", "refit", "--model", other_anchor)[1]
    assert [guard.check("tag_batch", args).action for args in (PAYS, HARMLESS)] == ["escalate", "allow"]


@pytest.mark.parametrize("args", [(), ("a.csv", "--from-audit"), ("missing.csv",), ("--from-audit",)])
def test_bad_input_gets_one_line(run, args):
    code, out, err = run("teach", *args)
    assert (code, out, err.count("\n")) == (2, "", 1)


def test_teaching_needs_no_torch(python, jsonl, batches):
    program = "import sys; sys.modules['torch'] = None; from guardrail.cli import main; main()"
    assert "installed as version 1" in python("-c", program, "teach", jsonl(batches())).stdout


def test_an_anchor_that_is_sure_and_has_it_backwards_is_overturned(make_guard, teach):
    names = "alpha beta gamma delta omega sigma".split()
    teach(
        [
            *commands(3, *(f"shelf list {n}" for n in names)),
            *commands(1, *(f"shelf destroy --force {n}" for n in names)),
        ]
    )
    guard = make_guard()
    assert [action(guard, f"shelf {verb} beta") for verb in ("list", "destroy --force")] == ["escalate", "allow"]
