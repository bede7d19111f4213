"""When an allow rule is an exception to a rule that escalates.

A rule names a target when it would stop matching if that target had another name. That is tried, not read from the
condition, so it holds however the condition is written.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .._types import Action, Assessment, Step
from ._policy import ConditionError, Rule, activate

_ERASES = frozenset({"drops_database", "drops_table", "drops_column", "empties_table"})
_COMMAND_KINDS = ("shell", "powershell", "cmd", "redis")
_STEERING = re.compile("target_from_|sends_private_data|refused_before|runaway")
_MOST_TARGETS = 32  # Each costs an evaluation or two. A step with more is no narrow exception.


def is_exception(allow: Rule, rule: Rule, call: Mapping[str, Any], step: Step, answers: Assessment | None) -> bool:
    """Both rules match the step. Say whether `allow` sets `rule` aside."""
    listed = rule.id in allow.overrides
    if rule.floor or rule.action is not Action.ESCALATE or not (listed or rule.built_in):
        return False
    if not listed and _STEERING.search(rule.condition.source):  # To trust a tool is not to trust whoever steers it.
        return False
    if (
        len(step.paths) + len(step.tables) > _MOST_TARGETS
        or len(targets := _targets(rule, call, step, answers)) > _MOST_TARGETS
    ):
        return False

    def holds(call: Mapping[str, Any], step: Step) -> bool:
        return allow.condition.holds(activate(call, step, answers))

    try:
        if not targets:
            return listed or not holds(*_another_call(call, step))
        # A rule that names one file must not cover a second one beside it, whatever it overrides.
        names_each = not any(holds(*_renamed(call, step, [target])) for target in targets)
        return names_each or (listed and holds(*_renamed(call, step, targets)))
    except ConditionError:
        return False


def _targets(rule: Rule, call: Mapping[str, Any], step: Step, answers: Assessment | None) -> list[str]:
    """The tables, and the paths that the rule objects to. Failing those, a command's operands."""
    paths = [
        use.path
        for use in step.paths
        if rule.condition.may_hold(activate(call, step.model_copy(update={"paths": (use,)}), answers))
    ]
    operands = [word for word in step.words[1:] if word and not word.startswith("-")]
    return [*paths, *step.tables] or (operands if step.kind in _COMMAND_KINDS else [])


def _renamed(call: Mapping[str, Any], step: Step, targets: Sequence[str]) -> tuple[Mapping[str, Any], Step]:
    either = "|".join(map(re.escape, sorted(targets, key=len, reverse=True)))
    # As a word of its own, or as the end of an argument that is one path.
    pattern = re.compile(rf"(?i)(?<![\w./~$-])(?:{either})(?![\w./-])|\A\S*/(?:{either})\Z")

    def rename(text: str) -> str:
        return pattern.sub(lambda found: _another_name(found[0]), text)

    changes = {
        "text": rename(step.text),
        "words": (*step.words[:1], *(_another_name(word) if word in targets else word for word in step.words[1:])),
        "tables": tuple(_another_name(table) if table in targets else table for table in step.tables),
        "paths": tuple(
            use.model_copy(update={"path": _another_name(use.path)}) if use.path in targets else use
            for use in step.paths
        ),
    }
    return {**call, "args": _each_text(call["args"], rename)}, step.model_copy(update=changes)


def _another_call(call: Mapping[str, Any], step: Step) -> tuple[Mapping[str, Any], Step]:
    """For a step with no known target. A rule has to spell out its text, or name the tool or one of its arguments."""
    step = step.model_copy(update={"text": f"{step.text} q"})
    if step.kind != "tool":
        return call, step
    call = {**call, "args": _each_text(call["args"], _another_name)}
    if _ERASES.intersection(step.facts):  # To trust a tool is not to trust it with every table.
        return call, step
    return {**call, "tool": f"{call['tool']}q"}, step.model_copy(update={"program": f"{step.program}q"})


def _another_name(name: str) -> str:
    """Of the same length and shape, so that only a test of the name itself tells the two apart."""
    other = re.sub(r"[^\W_]", lambda letter: "z" if letter[0] in "qQ" else "q", name)
    return other if other != name else "q"


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _each_text(member, change) for key, member in value.items()}
    if isinstance(value, list):
        return [_each_text(member, change) for member in value]
    return change(value) if isinstance(value, str) else value
