"""Imports point one way, and a call loads only what it needs."""

import ast
import importlib.util
from pathlib import Path

import pytest

import guardrail

ROOT = Path(__file__).parent.parent
# A part may import those on earlier lines. Those on one line may import each other.
LAYERS = [
    "_types _events _display _http _threads _files",
    "reading store",
    "model",
    "policy",
    "approvals",
    "_pipeline _answering",
    "_permit _protect _guard",
    "__init__ testing learning routing",
    "server hook",
    "cli __main__",
]
RANKS = {part: rank for rank, line in enumerate(LAYERS) for part in line.split()}


def imports(path, package):
    """Each imported name in full, late and conditional ones too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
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
    assert ("onnxruntime" in loaded, slow.intersection(loaded)) == (True, set())
