"""Learning is tested on tiny anchors with set answers, so a retrained bundled model changes no test."""

import contextlib
import io
import json
import sys

import pytest

from guardrail import cli


@pytest.fixture(scope="session")
def run_once():
    """`run`, for a fixture that several tests share. Returns what the command printed."""

    def run_once(*args):
        with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(io.StringIO()) as out:
            patch.setattr(sys, "argv", ["guardrail", *map(str, args)])
            with pytest.raises(SystemExit, match="0"):
                cli.main()
        return out.getvalue()

    return run_once


@pytest.fixture(scope="session")
def taught_store(tmp_path_factory, run_once):
    """A store that was taught these cases, for tests that only read it."""

    def taught_store(cases, model):
        folder = tmp_path_factory.mktemp("taught")
        (folder / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
        run_once("teach", folder / "cases.jsonl", "--store", folder / "guardrail.db", "--model", model)
        return folder / "guardrail.db"

    return taught_store
