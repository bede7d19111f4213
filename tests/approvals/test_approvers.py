import asyncio
import contextlib
import functools
import os
import pty
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from guardrail import Approval, Blocked, TerminalApprover
from guardrail.testing import FixedModel

ASK = "rules: [{id: ask, when: 'true', action: escalate, reason: Always ask.}]"
ARGS = {"command": "ls"}


@pytest.fixture
def make_guard(make_guard):
    return functools.partial(make_guard, model=FixedModel())


def attempt(guard, args=ARGS, asynchronous=False):
    """Return "ran", or the cause of the stop."""

    async def run():
        async with guard.authorize("bash", args):
            return "ran"

    try:
        if asynchronous:
            return asyncio.run(run())
        with guard.authorize("bash", args):
            return "ran"
    except Blocked as blocked:
        return blocked.cause


@pytest.mark.parametrize("async_call", [False, True])
@pytest.mark.parametrize("async_approver", [False, True])
@pytest.mark.parametrize(
    ("answer", "result"),
    [(True, "ran"), (Approval(approved=True), "ran"), (False, "rejected"), (None, "no_approver"), ("no", "error")],
)
def test_only_a_plain_yes_lets_the_call_run(make_guard, answer, result, async_approver, async_call):
    async def approver(_):
        return answer

    guard = make_guard(ASK, approver=approver if async_approver else lambda _: answer)
    assert attempt(guard, asynchronous=async_call) == result


@pytest.mark.parametrize("async_call", [False, True])
def test_an_approver_that_fails_or_never_answers_stops_the_call(make_guard, async_call):
    release = threading.Event()
    assert attempt(make_guard(ASK, approver=lambda _: 1 / 0), asynchronous=async_call) == "error"
    guard = make_guard(ASK, approver=lambda _: release.wait(), approval_timeout_s=0.05)
    assert attempt(guard, asynchronous=async_call) == "expired"
    release.set()


def test_a_blocked_call_is_not_put_to_a_person(make_guard):
    assert attempt(make_guard(approver=lambda _: True), {"command": "rm -rf ~"}) == "policy"


def test_a_rejection_is_logged_and_its_note_reaches_the_agent(make_guard, logged):
    guard = make_guard(ASK, approver=lambda _: Approval(approved=False, by="ops", note="Use staging."))
    with pytest.raises(Blocked, match="Use staging"), guard.authorize("bash", ARGS):
        pass
    assert logged()[0]["approval"]["by"] == "ops"


def test_a_script_changed_during_the_wait_voids_the_approval(make_guard, project):
    (project / "x.sh").write_text("ls")
    guard = make_guard(ASK, approver=lambda _: bool((project / "x.sh").write_text("pwd")))
    assert attempt(guard, {"command": "sh x.sh"}) == "error"


def test_an_argument_changed_during_the_wait_voids_the_approval(make_guard):
    ids = [1]
    guard = make_guard(ASK, approver=lambda _: ids.append(2) is None)
    with pytest.raises(Blocked, match="changed while it waited"):
        guard.protect(lambda ids: None)(ids)


def test_a_cancelled_wait_is_logged(make_guard, logged):
    async def cancel(_):
        raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        attempt(make_guard(ASK, approver=cancel), asynchronous=True)
    assert logged()[0]["outcome"]["status"] == "stopped"


@pytest.fixture
def terminal(monkeypatch):
    """A pseudo-terminal on which `reply` is typed once the prompt shows."""
    keyboard, device = pty.openpty()

    class Screen:
        text, reply = "", ""

        def write(self, text):
            self.text += text
            if "[y/N" in text or "Enter keeps it" in text:
                line, _, self.reply = self.reply.partition("\n")
                os.write(keyboard, f"{line}\n".encode())

        def flush(self):
            pass

        def attempt(self, guard, args=ARGS, how=attempt):
            with monkeypatch.context() as patch:
                patch.setattr(sys, "stdin", stdin)
                patch.setattr(sys, "stderr", self)
                return how(guard, args)

    with os.fdopen(device) as stdin:
        os.write(keyboard, b"y\n")  # Typed ahead, so it must count for nothing.
        yield Screen()
    os.close(keyboard)


@pytest.mark.parametrize(("reply", "result"), [("Y\n", "ran"), ("\n", "rejected"), ("yesterday's data\n", "rejected")])
def test_the_terminal_approves_only_on_a_fresh_yes(make_guard, terminal, reply, result):
    terminal.reply = reply
    assert terminal.attempt(make_guard(ASK, approver=TerminalApprover())) == result


def test_an_agents_text_cannot_redraw_the_prompt(make_guard, terminal):
    terminal.reply = "n\n"
    terminal.attempt(make_guard(ASK, approver=TerminalApprover()), {"command": "touch a \x1b[2K\rls"})
    assert "touch a \\x1b[2K\\rls" in terminal.text


def test_with_no_terminal_there_is_nobody_to_ask(make_guard):
    assert attempt(make_guard(ASK, approver=TerminalApprover())) == "no_approver"


@pytest.mark.parametrize(
    ("reply", "result", "lesson"),
    [
        ("y\n", "ran", None),
        ("Y  trust\n", "ran", "no_need_to_ask"),
        ("yes ask\n", "ran", "always_ask"),
        ("n ask\n", "rejected", "always_ask"),
        ("n trust\n", "rejected", None),
        ("yes but not today\n", "rejected", None),
    ],
)
def test_the_terminal_teaches_only_when_told_to(make_guard, terminal, logged, reply, result, lesson):
    terminal.reply = reply
    assert terminal.attempt(make_guard(ASK, approver=TerminalApprover())) == result
    assert logged()[0]["approval"]["teach"] == lesson


def test_a_rejection_cannot_say_that_there_is_no_need_to_ask():
    with pytest.raises(ValueError, match="only with an approval"):
        Approval(approved=False, teach="no_need_to_ask")


def test_the_terminal_edits_and_shows_the_call_again(make_guard, terminal, logged):
    terminal.reply = "e\n\nsoon\ne\nls src\n5\ny\n"
    assert terminal.attempt(make_guard(ASK, approver=TerminalApprover()), {**ARGS, "timeout": 1}) == "ran"
    assert "timeout: expected JSON" in terminal.text
    assert "command: ls src" in terminal.text
    assert logged()[0]["claim"]["args"] == {"command": "ls src", "timeout": 5}
    assert logged()[0]["approval"]["via"] == "terminal"


def test_parallel_prompts_come_one_at_a_time(make_guard, terminal):
    guard = make_guard(ASK, approver=TerminalApprover())
    terminal.reply = "y\nn\ny\nn\n"

    def together(guard, _):
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(lambda n: attempt(guard, {"command": f"ls {n}"}), range(4)))

    results = terminal.attempt(guard, how=together)
    asked = [int(part[0]) for part in terminal.text.split("command: ls ")[1:]]
    assert [results[n] for n in asked] == ["ran", "rejected"] * 2


def test_the_terminal_does_not_ask_for_a_group(make_guard, terminal):
    guard = make_guard(ASK.replace("action:", "approvers: [ops], action:"), approver=TerminalApprover())
    terminal.reply = "y\n"
    assert terminal.attempt(guard) == "waiting"
    assert "It needs 1 approval from ops." in terminal.text
    assert "Run it?" not in terminal.text


def test_the_terminal_judges_an_edit_while_it_can_be_corrected(make_guard, terminal, logged):
    terminal.reply = "e\nls 'a\ne\nrm -rf ~\ne\nls a\ny\n"
    assert terminal.attempt(make_guard(ASK, approver=TerminalApprover())) == "ran"
    assert "command: the command does not parse." in terminal.text
    assert "The edit would be blocked." in terminal.text
    assert logged()[0]["claim"]["args"] == {"command": "ls a"}


@pytest.mark.parametrize(("edit", "ran"), [({"euros": 9.5}, True), ({"note": None}, True), ({"times": 1.5}, False)])
def test_an_edit_of_a_protected_function_is_held_to_its_annotations(make_guard, edit, ran):
    guard, calls = make_guard(ASK, approver=lambda request: Approval(approved=True, args=request.args | edit)), []

    @guard.protect
    def pay(euros: float, times: int = 1, note: str | None = "Thanks."):
        calls.append(euros)

    with contextlib.suppress(Blocked):
        pay(10)
    assert bool(calls) == ran


def test_the_terminal_shows_what_a_grant_covers_and_asks_again(make_guard, terminal):
    guard = make_guard(ASK, approver=TerminalApprover())
    terminal.reply = "y conversation\ny always\nn\ny\n"
    assert (terminal.attempt(guard), guard.grants()) == ("ran", [])
    assert "It belongs to no conversation." in terminal.text
    assert "This lets bash run without asking:\n  ls\n" in terminal.text
    terminal.reply = "y always\ny\n"
    assert (terminal.attempt(guard), attempt(guard)) == ("ran", "ran")
