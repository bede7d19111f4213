"""The `guardrail` command."""

import sys

import typer

from .._display import printable
from .._errors import GuardrailError
from . import _approvals, _audit, _calibrate, _check, _demo, _eval, _experts, _policy, _serve, _teach, _train

_app = typer.Typer(
    help="Allow, escalate or block an AI agent's tool calls.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print local variables, and with them secrets.
    rich_markup_mode=None,
)
_app.command("demo")(_demo.demo)
_app.command("check")(_check.check)
_app.command("eval")(_eval.evaluate)
_app.command("teach")(_teach.teach)
_app.command("calibrate")(_calibrate.calibrate)
_app.command("serve")(_serve.serve)
_app.command("train")(_train.train)
_app.add_typer(_experts.app, name="experts")
_app.add_typer(_policy.app, name="policy")
_app.add_typer(_approvals.app, name="approvals")
_app.add_typer(_serve.tokens, name="tokens")
_app.add_typer(_audit.app, name="audit")


def main() -> None:
    try:
        _app(prog_name="guardrail")
    except GuardrailError as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)
