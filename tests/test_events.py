"""A failure that stops no call is still told, in a process of its own since pytest configures logging."""

import pytest

SHADOWED = """
from guardrail import Guard
from guardrail.testing import FixedModel
guard = Guard(model=FixedModel(), shadow=True, store="notes.txt/audit.db")
def calls(count):
    for _ in range(count):
        with guard.authorize("bash", "ls"):
            pass
"""


@pytest.fixture
def unlogged(python, tmp_path):
    """Run a program whose guard is in shadow mode and cannot write its log."""
    (tmp_path / "notes.txt").write_text("not a folder")
    return lambda program: python("-c", SHADOWED + program)


def test_with_no_logging_the_first_failure_is_printed_and_the_rest_are_counted(unlogged):
    done = unlogged("calls(30)")
    first, rest = done.stderr.splitlines()
    assert first.startswith("guardrail: event='guardrail.audit_failed' error=")
    assert rest.startswith("guardrail: event='guardrail.audit_failed' more_times=")
    assert done.stdout == ""


def test_a_failure_that_lasts_is_printed_again_after_a_minute(unlogged):
    done = unlogged("import time; calls(3); real = time.monotonic; time.monotonic = lambda: real() + 61; calls(3)")
    assert done.stderr.count("error=") == 2


def test_a_host_with_logging_gets_every_failure_and_nothing_is_printed_beside_it(unlogged):
    done = unlogged("import logging; logging.basicConfig(format='host %(message)s'); calls(3)")
    assert done.stderr.count("host event='guardrail.audit_failed'") >= 3
    assert "guardrail: " not in done.stderr


def test_with_no_stderr_the_call_goes_on_and_stdout_stays_clean(unlogged):
    assert unlogged("import sys; sys.stderr = None; calls(1); print('ran')").stdout == "ran\n"
