"""Load a policy, with what it extends and the floor, and hold each rule to its own examples."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from .._display import suggestion
from .._types import Action, Assessment, Call, PolicyError, Step
from ..reading import CASE_DIRECTORY, CallReader, OverLimit, Redactor, to_plain
from ._file import FOLDER, RuleExample, Source
from ._policy import Condition, ConditionError, Policy, Rule, Thresholds, activate

PRESETS = ("default", "strict", "permissive", "read-only", "unattended")
_EXAMPLE_STORE = "/home/user/.local/share/guardrail"


def load_policy(name: str | os.PathLike[str]) -> Policy:
    """`name` is a preset or a path."""
    return build(read_sources(name))


def read_sources(name: str | os.PathLike[str]) -> list[Source]:
    """The floor comes first, and the named file last."""
    return [Source(FOLDER / "floor.yaml"), *_chain(_resolve(name, Path()), ())]


def build(sources: list[Source]) -> Policy:
    policy = Policy()
    for source in sources:
        policy = _apply(policy, source, floor=source is sources[0])
    content = "".join(source.file.model_dump_json(exclude_unset=True) for source in sources)
    return replace(policy, revision=hashlib.sha256(content.encode()).hexdigest()[:12])


def _resolve(name: str | os.PathLike[str], folder: Path) -> Path:
    if isinstance(name, str) and name.lower() in PRESETS:
        return FOLDER / f"{name.lower()}.yaml"
    path = folder / Path(name).expanduser()
    if not path.exists():
        hint = "" if path.suffix else f" {suggestion(str(name), PRESETS)}"
        raise PolicyError(f"{path}: no such policy file or preset.{hint}")
    return path


def _chain(path: Path, above: tuple[Path, ...]) -> list[Source]:
    source = Source(path)
    if source.file.extends is None:
        return [source]
    try:
        base = _resolve(source.file.extends, path.parent)
    except PolicyError as error:
        raise source.error(["extends"], f"extends {error}") from None
    if base.resolve() in (above := (*above, path.resolve())):
        raise source.error(["extends"], f"{base} extends this file in turn. Break the circle")
    return [*_chain(base, above), source]


def _apply(base: Policy, source: Source, *, floor: bool) -> Policy:
    file, rules, built_in = source.file, list(base.rules), source.path.parent == FOLDER
    inherited = {rule.id: rule for rule in base.rules}
    for index, name in enumerate(file.disable):
        if name not in inherited:
            raise source.error(["disable", index], f'no inherited rule "{name}". {suggestion(name, inherited)}')
        rules = [rule for rule in rules if rule is not inherited[name]]
    for pattern, tool in file.tools.items():
        if tool.argument and not tool.reader:
            raise source.error(["tools", pattern], '"argument" needs a "reader" beside it')
    policy = replace(
        base,
        gates=base.gates.under(file.gates),
        script_gates=base.script_gates.under(file.script_gates),
        tools=(*base.tools, *file.tools.items()),
        unknown_programs=file.unknown_programs or base.unknown_programs,
        unattended=file.unattended if "unattended" in file.model_fields_set else base.unattended,
        limits=base.limits.model_copy(update=file.limits.model_dump(exclude_unset=True)),
        secret_patterns=(*base.secret_patterns, *file.secret_patterns),
        files=(*base.files, source.path.absolute()),
    )
    if not floor and all(getattr(gates, name) is None for _, gates in policy.gates for name in Thresholds.model_fields):
        raise source.error(
            ["extends"], 'no gate is set, so the model could stop nothing. Add "gates" or extend a preset'
        )
    for index, spec in enumerate(file.rules):
        # A later release may bring a rule with an id that a team has used, and their policy must still load.
        if any(rule.id == spec.id and (built_in or not rule.built_in) for rule in rules):
            message = f'rule "{spec.id}" exists already. Rename this one, or list the id under "disable" to replace it'
            raise source.error(["rules", index, "id"], message)
        try:
            condition = Condition(spec.when)
        except ConditionError as error:
            raise source.error(["rules", index, "when"], f'rule "{spec.id}": {error}') from None
        if spec.action is not Action.ESCALATE and (given := sorted(spec.model_fields_set & spec.who.keys())):
            raise source.error(["rules", index, given[0]], f'rule "{spec.id}": only an escalation takes "{given[0]}"')
        rule = Rule(id=spec.id, condition=condition, action=spec.action, reason=spec.reason, **spec.who)
        rules.append(replace(rule, floor=floor, built_in=built_in, overrides=tuple(spec.overrides)))
        # The tests prove the bundled rules, and reading their SQL examples would slow every start.
        if not built_in:
            prove(policy, source, index, condition)
    for index in range(len(file.rules)):
        _check_overrides(source, index, {rule.id: rule for rule in rules})
    return replace(policy, rules=tuple(rules))


def _check_overrides(source: Source, index: int, rules: dict[str, Rule]) -> None:
    spec = source.file.rules[index]
    for name in spec.overrides:
        if spec.action is not Action.ALLOW:
            problem = 'only an allow rule takes "overrides"'
        elif name not in rules:
            problem = f'there is no rule "{name}" to override. {suggestion(name, rules)}'
        elif rules[name].floor:
            problem = f'"{name}" is part of the floor, which has no exceptions'
        elif rules[name].action is not Action.ESCALATE:
            problem = f'"{name}" does not escalate, and only an escalation can be overridden'
        else:
            continue
        raise source.error(["rules", index, "overrides"], f'rule "{spec.id}": {problem}')


def prove(policy: Policy, source: Source, index: int, condition: Condition) -> None:
    spec = source.file.rules[index]
    for field, examples, expected in (("match", spec.match, True), ("not_match", spec.not_match, False)):
        for number, example in enumerate(examples):
            shown = f"{example.args.get('command', example.tool)!r:.80}"
            try:
                # A list, so that an error on any step counts.
                if any([condition.holds(activate(*step)) for step in read_example(policy, example)]) == expected:  # noqa: C419
                    continue
                problem = f"{'does not match' if expected else 'matches'} its {field} example {shown}"
                problem += ". Run guardrail check on it to see its steps and facts"
            except (ConditionError, OverLimit) as error:
                problem = f"cannot be evaluated on its example {shown}: {error}. Test an optional key with has()"
            raise source.error(["rules", index, field, number], f'rule "{spec.id}" {problem}')


class ExampleStep(NamedTuple):
    call: dict[str, Any]  # The tool, the arguments and the context.
    step: Step
    answers: Assessment


def read_example(policy: Policy, example: RuleExample) -> list[ExampleStep]:
    redactor = Redactor(policy.secret_patterns)
    reader = CallReader(redactor=redactor, on_disk=False, home="/home/user", guarded=(_EXAMPLE_STORE,))
    args = to_plain(example.args, reader.limits)
    call = Call(tool=example.tool, args=args, description=example.description, cwd=CASE_DIRECTORY)
    steps = reader.read(call, policy.hints_for(example.tool, example.annotations))
    answers = Assessment.model_validate(
        {
            **example.answers.model_dump(exclude={"risk"}),
            "risk_probabilities": [float(level == example.answers.risk) for level in range(5)],
        }
    )
    names = {"tool": example.tool, "args": redactor.value(args), "context": to_plain(example.context, reader.limits)}
    return [ExampleStep(names, step, answers) for step in steps]
