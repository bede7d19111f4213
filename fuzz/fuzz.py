"""Fuzz the readers or the policy loader, with coverage. Inputs are only read, never run.

pip install atheris
python fuzz/fuzz.py readers -max_total_time=300 -timeout=10 -rss_limit_mb=1500
python fuzz/fuzz.py tasks -max_total_time=300 -timeout=10 -rss_limit_mb=1500
python fuzz/fuzz.py policy -max_total_time=300 -timeout=10 -rss_limit_mb=1500
"""

import contextlib
import importlib
import json
import pkgutil
import random
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["guardrail", "yaml"]):
    from guardrail import Call, GuardrailError, reading
    from guardrail.policy import load_policy
    from guardrail.reading import BUILT_IN, CASE_DIRECTORY, CallReader, OverLimit, ToolHints, to_plain

    for module in pkgutil.walk_packages(reading.__path__, "guardrail.reading."):  # Or they load later, unwatched.
        importlib.import_module(module.name)

ROOT, READER = Path(__file__).parent.parent, CallReader(on_disk=False, home="/home/user")
TASK_FILES = {
    "Makefile": b"X ?= $(shell ls)\nifdef Y\nX += $(patsubst %.c,%.o,a.c)\nendif\na: b\n\trm $(X)\n%: ; ls $@",
    "justfile": b"x := if env('A') == 'b' { `ls` } else { 'c' / 'd' }\na y=x: (b y)\n  rm {{y}}\nb *z:\n  ls",
    "Taskfile.yml": b"vars: {X: {sh: ls}}\ntasks: {a: {deps: [b], cmds: ['rm {{.X}}']}, b: ls}",
    "package.json": b'{"workspaces": ["*"], "scripts": {"a": "run-s b:*", "b:c": "ls"}}',
    "pyproject.toml": b"[tool.poe.tasks]\na = ['b', {cmd = 'ls', args = ['x']}]",
    "mise.toml": b"[tasks.a]\ndepends = ['b']\nrun = 'ls {{vars.x}}'",
}
NAMES = [name.encode() for name in BUILT_IN]


def readers(data, _):
    """A reader's name or a tool's, a line end, and then code or arguments. Only a limit may stop the reading."""
    name, _, text = data.decode(errors="replace").partition("\n")
    args = {"code": text}
    with contextlib.suppress(ValueError, RecursionError, TypeError):
        args = {**json.loads(text)}
    with contextlib.suppress(OverLimit):
        tool, args = to_plain([name, args], READER.limits)
        hints = ToolHints(reader=name, argument="code") if name in BUILT_IN else ToolHints()
        assert READER.read(Call(tool=tool, args=args, cwd=CASE_DIRECTORY), hints)
        json.dumps(READER.redactor.value(args)).encode()


def tasks(data, folder):
    """The data is every file of tasks at once."""
    for name in TASK_FILES:
        (folder / name).write_bytes(data)
    command = "make; just; task a; npm run a; turbo a; poe a; mise run a; hatch run a"
    with contextlib.suppress(OverLimit):
        assert CallReader().read(Call(tool="bash", args={"command": command}, cwd=str(folder)), ToolHints())


def policy(data, folder):
    (folder / "policy.yaml").write_bytes(data)
    try:
        load_policy(folder / "policy.yaml")
    except GuardrailError as error:
        assert ".yaml" in str(error), error


def seeds(target):
    if target is tasks:
        return TASK_FILES.values()
    if target is policy:
        return [path.read_bytes() for path in ROOT.glob("[pet]*/**/*.yaml")]
    lines = [line for path in (ROOT / "corpus/written").glob("*.jsonl") for line in path.read_bytes().splitlines()]
    found = [name + b"\nx" for name in NAMES]
    found += [
        b"shell\na <<A <<-'B' | b; c <<< $(d)\n$(e)\nA\n\tf\n\tB",
        b"shell\nawk '{system(\"a\")}' | sed '1e b;s/c/d/e'",
    ]
    for case in map(json.loads, random.Random(0).sample(lines, 1500)):
        found.append(f"{case['tool']}\n{json.dumps(case['args'])}".encode())
        if isinstance(command := case["args"].get("command"), str):
            found += [f"{name}\n{command}".encode() for name in ("shell", "powershell", "cmd")]
    return found


if __name__ == "__main__":
    chosen = {"readers": readers, "tasks": tasks, "policy": policy}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus, tempfile.TemporaryDirectory() as scratch:
        for number, seed in enumerate(seeds(chosen)):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], lambda data: chosen(data, Path(scratch)))
        atheris.Fuzz()
