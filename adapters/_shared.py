"""What several adapters need."""

import contextlib
import json
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from pydantic_core import to_jsonable_python

from guardrail import ApprovalRequest, Blocked, Guard, InputError, Permit

UNSEEN = "The answer was given before this call's request was made, so it was meant for another call."
# Tools that the provider runs and that can change something. Those that search or draw are left alone.
_ACTS = re.compile("mcp|code_?(interpreter|execution)|hosted_shell", re.IGNORECASE)


@contextlib.contextmanager
def extra(name: str, what: str) -> Iterator[None]:
    """Around the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        install = f'In moe-guardrail\'s folder, run: pip install ".[{name}]"'
        message = f'{what}: {error.name} is missing. It comes with the "{name}" extra. {install}'
        raise ModuleNotFoundError(message, name=error.name) from None


def refuse_hosted(guard: Guard, kinds: Iterable[str], unguarded: Collection[str]) -> None:
    """The provider runs such a tool before its reply comes, so the only way to stop a call is not to offer the tool."""
    for kind in kinds:
        if _ACTS.search(kind) and kind not in unguarded and not guard.shadow:
            raise InputError(
                f"{kind}: the model's provider runs this tool, so its calls cannot be guarded. Use a tool or an MCP "
                f'client that runs in this process, or accept that with unguarded=["{kind}"].'
            )


def as_json(value: Any) -> Any:
    return to_jsonable_python(value, fallback=str, bytes_mode="base64")


def parsed(arguments: Any) -> Any:
    """A model's arguments, which may be JSON text. Text that is no JSON stays as it is."""
    try:
        return (json.loads(arguments) if arguments.strip() else {}) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return arguments


def why(request: ApprovalRequest) -> str:
    groups = sorted({group for need in request.decision.needs for group in need.groups})
    whose = f" Only {', '.join(groups) or 'reviewers'} can approve it, in the inbox." if request.decision.needs else ""
    return f"{request.decision.explanation}{whose} Answer by {request.expires_at:%d %b %H:%M} UTC.".lstrip()


def check_edit(permit: Permit, effective: dict[str, Any]) -> None:
    """`effective` is what the tool would make of the edit, which must be what was judged."""
    if as_json(effective) != as_json(permit.args):
        raise Blocked(permit.decision, "error", "The tool would not run the reviewer's edit as it was written.")


def refuse_edit(permit: Permit) -> None:
    if permit.edited:
        raise Blocked(permit.decision, "error", "A reviewer changed its arguments, which cannot be applied here.")


def edit_notice(permit: Permit) -> str:
    """Without it the agent would report, or repeat, the call that it asked for."""
    return f"A reviewer changed this call. It ran with: {json.dumps(as_json(permit.args), ensure_ascii=False)}"


def with_notice(result: Any, permit: Permit) -> Any:
    return f"{result}\n\n{edit_notice(permit)}" if permit.edited and isinstance(result, str) else result
