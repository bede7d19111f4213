import json
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from guardrail import Call, Guard, cli
from guardrail.cli._audit import records
from guardrail.reading._reader import CASE_DIRECTORY, CallReader, ToolHints

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def guardrail_home(tmp_path, monkeypatch):
    monkeypatch.setenv("GUARDRAIL_HOME", str(tmp_path / "guardrail-home"))
    return tmp_path / "guardrail-home"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


@pytest.fixture(scope="session")
def checker():
    """A default guard for tests that only call `check`."""
    return Guard(workspace=CASE_DIRECTORY)


@pytest.fixture
def make_guard(project, tmp_path):
    guards = []

    def make(policy_text=None, **options):
        if policy_text is not None:
            options["policy"] = tmp_path / f"policy-{len(guards)}.yaml"
            options["policy"].write_text(policy_text)
        guards.append(Guard(**{"workspace": project, **options}))
        return guards[-1]

    yield make
    for guard in guards:
        guard.close()


@pytest.fixture
def logged():
    return lambda: list(records(None))


@pytest.fixture(scope="session")
def read():
    """Read a shell command, or a tool's call, in an imaginary project."""
    reader = CallReader(on_disk=False, home="/home/user")

    def read(source, description=None, /, **args):
        tool, args = (source, args) if args else ("bash", {"command": source})
        return reader.read(Call(tool=tool, args=args, description=description, cwd=CASE_DIRECTORY), ToolHints())

    return read


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the `guardrail` command in this process. Returns its exit code, stdout and stderr."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["guardrail", *map(str, args)])
        with pytest.raises(SystemExit) as exit_:
            cli.main()
        return exit_.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def python(tmp_path):
    """Run Python in a process of its own, with no terminal."""

    def python(*args):
        command = [sys.executable, *map(str, args)]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, stdin=subprocess.DEVNULL)

    return python


@pytest.fixture
def jsonl(tmp_path):
    def jsonl(rows, name="cases.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return jsonl
