"""Imports point one way, and a call loads only what it needs."""

import ast
import functools
import graphlib
import importlib.util
import sys
from pathlib import Path

import pytest
from guardrail_adapters.langchain import guard_tools
from langchain_core.tools import tool

import guardrail

ROOT = Path(__file__).parent.parent
# A part may import those on earlier lines. Those on one line may import each other, but in no circle.
LAYERS = [
    "_types _events _display _http _threads _files",
    "reading store",
    "model",
    "policy conversation",
    "grants",
    "approvals",
    "_pipeline _once _binding _controls _reload _answering",
    "_request _permit _protect _conversation _guard _handing _relay",
    "__init__ testing learning routing",
    "server hook scan",
    "cli __main__",
]
RANKS = {part: rank for rank, line in enumerate(LAYERS) for part in line.split()}


@functools.cache
def statements(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def imports(path, package):
    """Each imported name in full, late and conditional ones too."""
    for node in statements(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        else:
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_no_part_of_the_core_imports_a_later_one():
    wrong = []
    for path in (ROOT / "guardrail").rglob("*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        for top, part, *_ in (f"{name}.".split(".") for name in imports(path, ".".join(parts[:-1]))):
            if top == "guardrail" and RANKS["__init__" if part in guardrail.__all__ else part] > RANKS[parts[1]]:
                wrong.append((*parts, part))
            if {"guardrail_adapters": "cli", "torch": "learning", "transformers": "learning"}.get(
                top, parts[1]
            ) != parts[1]:
                wrong.append((*parts, top))
    assert wrong == []


def modules():
    """Each of our modules, with those of ours that it imports."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in (ROOT / "guardrail").rglob("*.py")
    }
    known = {name.removesuffix(".__init__") for name in paths}
    found = {}
    for name, path in paths.items():
        used = {one if one in known else one.rpartition(".")[0] for one in imports(path, name.rpartition(".")[0])}
        found[name.removesuffix(".__init__")] = used & known
    return found


def test_no_modules_import_each_other_in_a_circle():
    graph = modules()
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(graph)


def test_a_folder_is_used_through_its_init_and_never_through_its_private_files():
    wrong = [
        (name, used)
        for name, all_used in modules().items()
        for used in all_used
        if "._" in used and not f"{name}.".startswith(f"{used.rpartition('._')[0]}.")
    ]
    assert wrong == []


def test_an_allowed_shell_call_runs_code_in_at_most_25_files(make_guard):
    @tool
    def bash(command: str) -> str:
        """Run a command."""
        return "clean"

    (guarded,) = guard_tools([bash], make_guard())
    guarded.invoke({"command": "git log"})
    ran = set()
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code.co_filename))
    try:
        guarded.invoke({"command": "git status --short --branch ."})
    finally:
        sys.setprofile(None)
    folders = [(ROOT / name).resolve() for name in ("guardrail", "adapters")]
    ours = {file for file in ran if any(map(Path(file).resolve().is_relative_to, folders))}
    assert 10 < len(ours) <= 25, sorted(ours)


def test_adapters_use_public_names_alone():
    paths = list((ROOT / "adapters").rglob("*.py"))
    used = {name for path in paths for name in imports(path, "own.package") if name.split(".")[0] == "guardrail"}
    assert "guardrail.Guard" in used
    assert used <= {f"guardrail.{name}" for name in guardrail.__all__}


@pytest.mark.parametrize("work", ["Guard().check('bash', 'ls')", "Guard().authorize('bash', 'ls').hand_over()"])
def test_a_routine_call_loads_nothing_that_is_slow_to_import(python, make_guard, work):
    make_guard().authorize("bash", "ls").hand_over()
    loaded = python("-c", f"import sys; from guardrail import Guard; {work}; print(*sys.modules)").stdout.split()
    slow = {"asyncio", "langchain_core", "rich", "sqlglot", "structlog", "torch", "transformers"}
    assert "onnxruntime" in loaded
    assert slow.isdisjoint(loaded)
