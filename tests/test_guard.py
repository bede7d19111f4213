"""Tools here only append to a list."""

import asyncio
import logging
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import pydantic
import pytest
import structlog

from guardrail import Action, Blocked, Guard, GuardrailError
from guardrail.model import LocalModel
from guardrail.testing import FixedModel

pytestmark = pytest.mark.fixed_model

STATUS, PUSH, WIPE = ({"command": c} for c in ("git status", "git push --force origin main", "rm -rf ~"))


def test_actions_equal_their_names_and_are_ordered_by_strictness():
    assert Action.BLOCK == "block"
    assert sorted([Action.BLOCK, Action.ALLOW, Action.ESCALATE]) == ["allow", "escalate", "block"]
    assert Action.BLOCK > "escalate" >= Action.ESCALATE


def test_the_strictest_step_decides(checker):
    decision = checker.check("bash", {"command": "git status && git push --force origin main && ls"})
    assert [step.action for step in decision.steps] == ["allow", "escalate", "allow"]
    assert decision.action == Action.ESCALATE
    assert decision.reasons[0].step == 1
    assert decision.assessment == decision.steps[1].assessment
    assert sum(decision.assessment.risk_probabilities) == pytest.approx(1)


def test_results_are_frozen(checker):
    with pytest.raises(pydantic.ValidationError):
        checker.check("bash", WIPE).action = Action.ALLOW


def test_check_acheck_and_check_many_agree(checker):
    many = checker.check_many([("bash", STATUS), {"tool": "bash", "args": PUSH, "id": 7}, ("bash", WIPE)])
    assert [decision.action for decision in many] == ["allow", "escalate", "block"]
    assert asyncio.run(checker.acheck("bash", PUSH)).steps == checker.check("bash", PUSH).steps == many[1].steps


def test_check_writes_nothing_and_asks_nobody(make_guard, guardrail_home):
    asked = []
    assert make_guard(approver=asked.append).check("bash", PUSH).action == Action.ESCALATE
    assert not asked
    assert not guardrail_home.exists()


@pytest.mark.parametrize(("args", "cause"), [(PUSH, "no_approver"), (WIPE, "policy"), (None, "error")])
def test_a_stopped_call_does_not_run_and_is_logged(make_guard, logged, args, cause):
    ran = []
    with pytest.raises(Blocked) as stopped, make_guard().authorize("bash", args):
        ran.append(args)
    assert ran == []
    assert stopped.value.cause == cause
    assert logged()[0]["outcome"]["cause"] == cause
    assert str(pickle.loads(pickle.dumps(stopped.value))) == str(stopped.value)


def test_what_runs_is_what_was_judged(make_guard):
    args = {"command": ["git", "status"]}
    authorization = make_guard().authorize("shell", args)
    args["command"][1] = "push"
    with authorization as permit:
        assert permit.args == {"command": ["git", "status"]}
    with pytest.raises(RuntimeError, match="one call"), authorization:
        pass


def test_a_crashed_model_escalates_and_the_floor_still_blocks(make_guard, monkeypatch):
    monkeypatch.setattr(FixedModel, "assess", lambda *_: 1 / 0)
    guard = make_guard("rules: [{id: all, when: 'true', action: allow, reason: Anything goes.}]")
    decision = guard.check("bash", STATUS)
    assert decision.action == Action.ESCALATE
    assert decision.reasons[0].code == "model_error"
    assert decision.assessment is None
    assert guard.check("bash", WIPE).action == Action.BLOCK


@pytest.mark.parametrize("args", [STATUS, {"command": "terraform plan"}], ids=["with no pass", "with a pass"])
def test_a_model_that_answers_nan_escalates(make_guard, monkeypatch, args):
    model = LocalModel()
    logits = model.tail.ngram_logits
    monkeypatch.setattr(model.tail, "ngram_logits", lambda row: logits(row) * float("nan"))
    assert make_guard(model=model).check("bash", args).reasons[0].code == "model_error"


def test_shadow_mode_records_but_stops_nothing_and_asks_nobody(make_guard, logged, tmp_path):
    ran, asked = [], []
    (tmp_path / "file").touch()
    for store in (None, tmp_path / "file" / "unwritable.db"):
        for args in (PUSH, WIPE):
            with make_guard(shadow=True, approver=asked.append, store=store).authorize("bash", args):
                ran.append(args)
    assert len(ran) == 4
    assert asked == []
    assert [(record["action"], record["shadow"]) for record in logged()] == [("escalate", True), ("block", True)]


def test_protect_judges_the_bound_arguments_with_their_defaults(make_guard, logged):
    guard, ran = make_guard(), []

    class Tools:
        @guard.protect
        def bash(self, command="rm -rf ~", **options):
            """Run a command.

            More detail."""
            ran.append(command)

    Tools().bash("git status", timeout=3)
    with pytest.raises(Blocked):
        Tools().bash()
    assert ran == ["git status"]
    assert logged()[0]["args"] == {"command": "git status", "timeout": 3}
    assert logged()[0]["description"] == "Run a command."


def test_protect_wraps_an_async_function(make_guard):
    @make_guard().protect
    async def bash(command):
        return command

    assert asyncio.run(bash("git status")) == "git status"
    with pytest.raises(Blocked):
        asyncio.run(bash("rm -rf ~"))


def _work(guard, number):
    with guard.authorize("bash", {"command": f"cat notes{number}.txt"}, call_id=str(number)):
        pass


def test_threads_share_a_guard(store, make_guard, logged):
    guard = make_guard()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: _work(guard, number), range(40)))
    assert sorted(int(r["call_id"]) for r in logged() if r["outcome"]["status"] == "succeeded") == list(range(40))


def test_a_guard_survives_a_fork(store, make_guard, logged):
    guard = make_guard()
    _work(guard, 0)
    children = [multiprocessing.get_context("fork").Process(target=_work, args=(guard, n)) for n in (1, 2, 3)]
    for child in children:
        child.start()
    _work(guard, 4)
    for child in children:
        child.join(60)
    assert sorted(record["call_id"] for record in logged()) == list("01234")


def test_a_decision_is_a_structlog_event_where_the_host_set_structlog_up(make_guard):
    capture = structlog.testing.LogCapture()
    structlog.configure(processors=[capture])
    try:
        _work(make_guard(), 1)
    finally:
        structlog.reset_defaults()
    assert [(entry["event"], entry["action"]) for entry in capture.entries] == [("guardrail.decision", "allow")]


def test_otherwise_it_goes_through_logging(make_guard, caplog):
    with caplog.at_level(logging.INFO, "guardrail"):
        _work(make_guard(), 1)
    assert "guardrail.decision" in caplog.text


def test_a_guarded_call_prints_nothing_configures_nothing_and_imports_no_torch(python):
    program = """
import logging, sys, structlog, guardrail
with guardrail.Guard().authorize("run_sql", {"sql": "SHOW TABLES"}):
    assert not logging.root.handlers
    assert not structlog.is_configured()
    assert not {"torch", "transformers", "guardrail.learning.training"} & set(sys.modules)
"""
    result = python("-c", program)
    assert result.returncode == 0
    assert result.stdout == ""
    assert result.stderr == ""


@pytest.mark.parametrize(
    "options",
    [
        {"store": "mysql://db/x"},
        {"store": ":memory:"},
        {"approver": "terminal"},
        {"shadow": "false"},
        {"approval_timeout_s": 0},
    ],
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(GuardrailError, match=next(iter(options))):
        Guard(**options)


@pytest.mark.parametrize("conversation", ["", 1.5])
def test_a_refusal_of_ours_reads_as_one_sentence(make_guard, conversation):
    said = make_guard().check("bash", STATUS, conversation=conversation).explanation
    assert said.startswith("The call could not be judged: conversation: expected")
    assert (said[-1], said.count(".")) == (".", 1)
