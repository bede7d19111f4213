"""Load a policy, with what it extends and the floor, and hold each rule to its own examples."""

import functools
import hashlib
import os
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cel_expr_python import cel

from .._display import suggestion
from .._types import Action, Assessment, Call, PolicyError, Situation, Step, changed
from ..reading import CASE_DIRECTORY, CallReader, OverLimit, Redactor, to_plain
from ._file import FOLDER, RuleExample, Source, window_of
from ._policy import Budget, Condition, ConditionError, Expression, Policy, Rule, Thresholds, activate

PRESETS = ("default", "assistant", "strict", "permissive", "read-only", "unattended")
_Compiled = TypeVar("_Compiled", bound=Expression)
_EXAMPLE_STORE = "/home/user/.local/share/guardrail"
# The bytes of each of a team's own files, just before it was read. None for one that is not there.
Contents = dict[Path, bytes | None]


def load_policy(name: str | os.PathLike[str], contents: Contents | None = None) -> Policy:
    """`name` is a preset or a path. `contents` gains each file that is tried, even if the policy does not load."""
    return build(read_sources(name, contents))


def read_sources(name: str | os.PathLike[str], contents: Contents | None = None) -> list[Source]:
    """The floor comes first, and the named file last."""
    contents = {} if contents is None else contents
    return [_source(FOLDER / "floor.yaml"), *_chain(_resolve(name, Path(), contents), (), contents)]


def content_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None  # A pipe can be read only once.
    except OSError:
        return None


def build(sources: list[Source]) -> Policy:
    policy = Policy()
    for source in sources:
        policy = _apply(policy, source, floor=source is sources[0])
    content = "".join(source.file.model_dump_json(exclude_unset=True) for source in sources)
    return replace(policy, revision=hashlib.sha256(content.encode()).hexdigest()[:12])


def _source(path: Path) -> Source:
    return _bundled(path, content_of(path)) if path.parent == FOLDER else Source(path)


@functools.lru_cache(16)
def _bundled(path: Path, _content: bytes | None) -> Source:
    """Parsing the floor and a preset is most of the cost of a further guard, and of a reload."""
    return Source(path)


def _resolve(name: str | os.PathLike[str], folder: Path, contents: Contents) -> Path:
    if isinstance(name, str) and name.lower() in PRESETS:
        return FOLDER / f"{name.lower()}.yaml"
    path = folder / Path(name).expanduser()
    contents[path.absolute()] = content_of(path)
    if not path.exists():
        hint = "" if path.suffix else f" {suggestion(str(name), PRESETS)}"
        raise PolicyError(f"{path}: no such policy file or preset.{hint}")
    return path


def _chain(path: Path, above: tuple[Path, ...], contents: Contents) -> list[Source]:
    source = _source(path)
    if source.file.extends is None:
        return [source]
    try:
        base = _resolve(source.file.extends, path.parent, contents)
    except PolicyError as error:
        raise source.error(["extends"], f"extends {error}") from None
    if base.resolve() in (above := (*above, path.resolve())):
        raise source.error(["extends"], f"{base} extends this file in turn. Break the circle")
    return [*_chain(base, above, contents), source]


def _apply(base: Policy, source: Source, *, floor: bool) -> Policy:
    file, rules, built_in = source.file, list(base.rules), source.path.parent == FOLDER
    inherited: dict[str, Rule | Budget] = {rule.id: rule for rule in base.rules}
    inherited |= {budget.id: budget for budget in base.budgets}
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
    on_risk = Thresholds.model_fields.keys() - {"requested", "forbidden"}
    if not floor and all(getattr(gates, name) is None for _, gates in policy.gates for name in on_risk):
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
        rules.append(
            replace(
                rule,
                floor=floor,
                built_in=built_in,
                overrides=tuple(spec.overrides),
                unless_requested=spec.unless_requested,
            )
        )
        # The tests prove the bundled rules, and reading their SQL examples would slow every start.
        if not built_in:
            prove(policy, source, index, condition)
    for index in range(len(file.rules)):
        _check_overrides(source, index, {rule.id: rule for rule in rules})
    budgets = [budget for budget in base.budgets if budget.id not in file.disable]
    for index in range(len(file.budgets)):
        budgets.append(
            _budget(source, index, {rule.id for rule in rules if not rule.built_in} | {b.id for b in budgets})
        )
    return replace(policy, rules=tuple(rules), budgets=tuple(budgets))


def _budget(source: Source, index: int, taken: set[str]) -> Budget:
    spec = source.file.budgets[index]

    def wrong(field: str, problem: object) -> PolicyError:
        return source.error(["budgets", index, field], f'budget "{spec.id}": {problem}')

    def compiled(field: str, kind: type[_Compiled]) -> _Compiled:
        try:
            return kind(getattr(spec, field))
        except ConditionError as error:
            raise wrong(field, f"{field}: {error}") from None

    if spec.id in taken:
        raise wrong("id", 'a budget or a rule has that id already. Rename this one, or list the id under "disable"')
    if (spec.sum is None) != (spec.max_sum is None):
        raise wrong("max_sum" if spec.sum is None else "sum", '"sum" and "max_sum" go together')
    if spec.max_calls is None and spec.max_sum is None:
        raise wrong("id", 'it limits nothing. Add "max_calls", or "sum" and "max_sum"')
    if spec.action == "block" and (given := sorted(spec.model_fields_set & spec.who.keys())):
        raise wrong(given[0], f'only an escalation takes "{given[0]}"')
    amount = None if spec.sum is None else compiled("sum", Expression)
    if amount and not amount.may_give(cel.Type.INT, cel.Type.UINT, cel.Type.DOUBLE):
        raise wrong("sum", "sum: expected an expression that gives a number")
    return Budget(
        id=spec.id,
        when=compiled("when", Condition),
        per=None if spec.per is None else compiled("per", Expression),
        window=window_of(spec.window),
        window_text=spec.window,
        max_calls=spec.max_calls,
        sum=amount,
        max_sum=None if spec.max_sum is None else Fraction(repr(spec.max_sum)),
        action=Action(spec.action),
        reason=spec.reason,
        **spec.who,
    )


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
    call: dict[str, Any]  # The names that are not the step's own.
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
            **example.answers.model_dump(include={"destructive", "needs_approval"}),
            "risk_probabilities": [float(level == example.answers.risk) for level in range(5)],
        }
    )
    names = {"tool": example.tool, "args": redactor.value(args), "context": to_plain(example.context, reader.limits)}
    names |= example.model_dump(include={*Situation._fields}) | example.answers.model_dump(
        include={"requested", "forbidden"}
    )
    names["targets"] = [target.model_dump() for target in example.targets]
    return [ExampleStep(names, changed(step, facts=(*step.facts, *example.facts)), answers) for step in steps]
