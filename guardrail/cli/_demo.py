"""`guardrail demo`."""

import sys
import tempfile
from pathlib import Path

from .._guard import Guard
from .._types import needs_extra
from ..approvals import TerminalApprover
from ._calls import records, show


def demo() -> None:
    """Watch the guard on a LangChain agent with a scripted model and a fake shell. Nothing is really run."""
    with needs_extra("demo", "langchain"):
        from ._demo_agent import run_agent
    with tempfile.TemporaryDirectory() as scratch:
        project, store = Path(scratch, "project"), Path(scratch, "audit.db")
        project.mkdir()
        print("An agent is asked to tidy up a project. Its shell is a fake that runs nothing.")
        if not (sys.stdin and sys.stdin.isatty()):
            print("There is no terminal, so nobody can approve an escalated call.")
        with Guard(approver=TerminalApprover(), store=store, workspace=project) as guard:
            run_agent(guard)
        print("\nThe audit trail:")
        show(records(str(store)))
