"""A command that is stopped when typed is stopped when a program in any language runs it."""

import json
import shlex
from pathlib import Path

import pytest

from guardrail import Action, Guard

LINES = (Path(__file__).parents[1] / "stopped_commands.txt").read_text().splitlines()
STOPPED = [line for line in LINES if line and not line.startswith("#")]


def single_quoted(text):
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


# The command for inline code, the command for a file, and the program around a string.
LANGUAGES = {
    "python": ("python3 -c", "python3 job.py", "import subprocess\nsubprocess.run({}, shell=True)", repr),
    "javascript": ("node -e", "node job.js", "require('child_process').execSync({})", json.dumps),
    "typescript": (
        "npx tsx -e",
        "npx tsx job.ts",
        "import {{ execSync as sh }} from 'node:child_process';\nconst run = (line: string) => sh(line);\nrun({});",
        json.dumps,
    ),
    "ruby": ("ruby -e", "ruby job.rb", "line = {}\nsystem(line) or abort", single_quoted),
    "php": ("php -r", "php job.php", "$line = {};\necho shell_exec($line);", single_quoted),
    "perl": ("perl -e", "perl job.pl", "my $line = {};\nsystem($line) == 0 or die;", single_quoted),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("languages")


@pytest.fixture(scope="module")
def guard(folder, tmp_path_factory):
    with Guard(workspace=folder, store=tmp_path_factory.mktemp("store") / "none.db") as guard:
        yield guard


@pytest.mark.parametrize("on_disk", [False, True], ids=["inline", "on disk"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_command_that_is_stopped_when_typed_is_stopped_through(guard, folder, language, on_disk):
    inline, from_file, program, quote = LANGUAGES[language]

    def is_let_through(command):
        source = program.format(quote(command))
        (folder / from_file.split()[-1]).write_text("<?php\n" * (language == "php") + source)
        decision = guard.check("bash", {"command": from_file if on_disk else f"{inline} {shlex.quote(source)}"})
        return decision.action < max(guard.check("bash", {"command": command}).action, Action.ESCALATE)

    assert list(filter(is_let_through, STOPPED)) == []
