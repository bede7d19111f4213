"""Everything that a program may rely on. A line of public.txt may be added, or gain an option, but never go."""

import importlib
import inspect
import re
from pathlib import Path

import pytest
import typer
from pydantic import BaseModel

from guardrail.cli._commands import application
from guardrail.hook import options, supervise
from guardrail.hook.setup import _command, _login

ADAPTERS = [f"guardrail_adapters.{name}" for name in ("langchain", "mcp", "openai_agents", "pydantic_ai")]


def parameters(function):
    plain = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(plain)).replace("=Ellipsis", "=")


def python_names():
    for module in map(importlib.import_module, ["guardrail", "guardrail.routing", "guardrail.testing", *ADAPTERS]):
        for name in module.__all__:
            value, full = getattr(module, name), f"{module.__name__}.{name}"
            if not inspect.isclass(value):
                yield full + parameters(value)
                continue
            fields = value.model_fields if issubclass(value, BaseModel) else getattr(value, "__annotations__", ())
            yield f"{full} {' '.join(field for field in fields if not field.startswith('_'))}".strip()
            for member, content in vars(value).items():
                if module.__name__ in ADAPTERS and member != "__init__":
                    continue  # The host's own hooks.
                if inspect.isfunction(content := getattr(content, "__func__", content)):
                    if not member.startswith("_") or (member == "__init__" and name != "Permit"):
                        yield f"{full}.{member}{parameters(content)}"
                elif isinstance(content, property) and not member.startswith("_"):
                    yield f"{full}.{member}"


def commands(command, words):
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{words} {name}")
    yield " ".join([words, *(flag for option in command.params for flag in option.opts if flag.startswith("-"))])


def hook_commands(capsys):
    """These have parsers of their own, which typer does not know."""
    for verb in (*_command._ABOUT, *_login._ABOUT):
        with pytest.raises(SystemExit):
            supervise([verb, "--help"])
        usage = capsys.readouterr().out.partition("\n\n")[0]
        yield " ".join([f"$ guardrail hook {verb}", *re.findall(r"--[a-z-]+", usage)])


def test_the_public_names_commands_and_routes_are_the_listed_ones(serve, capsys):
    paths = serve().client(None).get("/openapi.json").json()["paths"]
    found = [
        *python_names(),
        *commands(typer.main.get_command(application([])), "$ guardrail"),
        " ".join(["$ guardrail hook", *(f"--{name.replace('_', '-')}" for name in vars(options([])))]),
        *hook_commands(capsys),
        *(f"{method.upper()} {path}" for path, methods in paths.items() for method in methods),
    ]
    assert sorted(found) == (Path(__file__).parent / "public.txt").read_text().splitlines()
