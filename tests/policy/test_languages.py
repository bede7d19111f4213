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


# One command goes through all the languages in turn, while the model still remembers its pass.
@pytest.mark.parametrize("command", STOPPED)
def test_a_command_that_is_stopped_when_typed_is_stopped_in_every_language_inline_and_on_disk(guard, folder, command):
    typed, calls = max(guard.check("bash", command).action, Action.ESCALATE), []
    for language, (inline, from_file, program, quote) in LANGUAGES.items():
        source = program.format(quote(command))
        (folder / from_file.split()[-1]).write_text("<?php\n" * (language == "php") + source)
        calls += [from_file, f"{inline} {shlex.quote(source)}"]
    assert [call for call in calls if guard.check("bash", {"command": call}).action < typed] == []
