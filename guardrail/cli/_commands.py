"""The commands. Only the one that is asked for is imported."""

import importlib
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from .._display import printable
from .._types import GuardrailError
from ..hook import supervise

# Each one's module, and its function or group there.
_COMMANDS = {
    "demo": "_demo.demo",
    "check": "_check.check",
    "scan": "_scan.scan",
    "eval": "_eval.evaluate",
    "teach": "_teach.teach",
    "calibrate": "_calibrate.calibrate",
    "serve": "_serve.serve",
    "mcp": "_mcp.mcp",
    "hook": "_commands.hook",
    "doctor": "_doctor.doctor",
    "train": "_train.train",
    "train-intent": "_train.train_intent",
    "halt": "_controls.halt",
    "resume": "_controls.resume",
    "halts": "_controls.halts",
    "budgets": "_controls.budgets",
    "prompts": "_grants.prompts",
    "experts": "_experts.app",
    "cards": "_cards.app",
    "policy": "_policy.app",
    "approvals": "_approvals.app",
    "grants": "_grants.app",
    "tokens": "_serve.tokens",
    "audit": "_audit.app",
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"moe-guardrail {version('moe-guardrail')}")
        raise typer.Exit


def _program(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Its presence also keeps a lone command from standing for the whole program."""


def hook(context: typer.Context) -> None:
    """Guard a coding agent: install the hook, uninstall it, or answer its events."""
    raise typer.Exit(supervise(context.args))


def application(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        help="Allow, escalate or block an AI agent's tool calls.",
        callback=_program,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # They would print local variables, and with them secrets.
        rich_markup_mode=None,
    )
    for name in arguments[:1] if arguments and arguments[0] in _COMMANDS else _COMMANDS:
        module, member = _COMMANDS[name].split(".")
        command = getattr(importlib.import_module(f".{module}", __package__), member)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def run(arguments: Sequence[str]) -> None:
    try:
        application(arguments)(list(arguments), prog_name="guardrail")
    except GuardrailError as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)
