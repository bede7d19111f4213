"""Find the rules that load but cannot do what they say. Not every such rule can be found."""

import contextlib
import os
import re
from collections.abc import Iterator

from .._types import Action, Step
from ..reading import OverLimit
from ._decide import quoted, rule_reasons
from ._file import CURLY_QUOTE, FOLDER, RuleExample, RuleSpec
from ._load import ExampleStep, build, read_example, read_sources
from ._policy import STRING, ConditionError, Policy, Rule, activate

_TOKEN = re.compile(rf"{STRING}|//[^\n]*|&&|\|\||[\w.]+|\S")
# Terms that no step satisfies, written as `_alternatives` gives them.
_IMPOSSIBLE = {
    r"false|!true": "it is always false",
    r'kind=="(?:bash|sh|postgres|mysql|sqlite|generic|[^"]*[A-Z][^"]*)"': "no built-in reader gives that kind",
    r'program=="[^"]* [^"]*"': "a program is one word, and the rest is in `words`",
    r'"(?:[^-"][^"]*|--[^"]*=[^"]*)"inflags': "a flag starts with a dash, and has no value",
    r'method=="[^"]*[a-z][^"]*"': "a method is in capitals",
    r"(?:dangerous|critical|destructive|needs_approval|confidence)"
    r"(?:>1(?:\.0*)?|>=?(?:1\.0*[1-9]\d*|(?:[2-9]|[1-9]\d+)[\d.]*))": ("a probability is at most 1"),
    r"risk(?:>4(?:\.0*)?|[>=]=?(?:[5-9]|[1-9]\d+)[\d.]*)": "risk is at most 4",
}


def policy_warnings(name: str | os.PathLike[str]) -> list[str]:
    """Each is one line that starts with the file and the line number."""
    sources = read_sources(name)
    policy, found = build(sources), []
    examples = [example for source in sources for spec in source.file.rules for example in spec.match + spec.not_match]
    for source in (source for source in sources if source.path.parent != FOLDER):
        problems: list[tuple[list[str | int], str]] = [
            (["tools", pattern], f"{pattern} has curly quotes, so no tool will match it")
            for pattern in source.file.tools
            if CURLY_QUOTE.search(pattern)
        ]
        own = {(rule.id, rule.condition.source): rule for rule in policy.rules if not rule.built_in}
        for index, spec in enumerate(source.file.rules):
            if (rule := own.get((spec.id, spec.when))) and (
                problem := next(_problems(policy, rule, spec, examples), "")
            ):
                problems.append((["rules", index], f'rule "{rule.id}" {problem}'))
        for index, budget in enumerate(source.file.budgets):
            if all(causes := [_impossible(terms) for terms in _alternatives(budget.when)]):
                problems.append((["budgets", index], f'budget "{budget.id}" can never count a call: {causes[0]}'))
            elif budget.per and not re.search(r"[a-z]", re.sub(STRING, "", budget.per)):
                problem = "has a `per` that is the same for every call. Leave out the inner quotes"
                problems.append((["budgets", index, "per"], f'budget "{budget.id}" {problem}'))
        found += [f"{source.path}:{source.line(place)}: warning: {problem}." for place, problem in problems]
    return found


def _problems(policy: Policy, rule: Rule, spec: RuleSpec, examples: list[RuleExample]) -> Iterator[str]:
    alternatives = _alternatives(spec.when)
    if all(causes := [_never(policy, rule, terms) for terms in alternatives]):
        yield f"can never take effect: {causes[0]}"
    if rule.action is Action.ALLOW:
        for example in spec.match:
            if problem := _overruled(policy, rule, [example]):
                yield f"has no effect on its own example: {problem}"
        phrases = [text[1:-1] for text in re.findall(STRING, spec.when) if " " in text]
        guesses = [RuleExample(tool="run_command", args={"command": phrase}) for phrase in phrases]  # Shell or SQL.
        if not spec.match and (problem := _overruled(policy, rule, examples + guesses)):
            yield f"may never take effect: {problem}"
        nothing = activate({"tool": "", "args": {}, "context": {}}, Step(kind="shell", text=""), None)
        with contextlib.suppress(ConditionError):
            if (listed := re.search(r"\b(paths|tables)\.all\(", spec.when)) and rule.condition.holds(nothing):
                yield f"also allows every step that has no {listed[1]}. Add size({listed[1]}) > 0"
    if any(other.built_in and other.id == rule.id for other in policy.rules):
        yield 'has the id of a built-in rule, and both apply. Rename it, or list the id under "disable" to replace that'


def _impossible(terms: frozenset[str]) -> str:
    """Why these terms cannot all hold. Empty if they may."""
    values: dict[str, str] = {}
    for term in sorted(terms):
        for pattern, why in _IMPOSSIBLE.items():
            if re.fullmatch(pattern, term):
                return why
        if f"!({term})" in terms:
            return "it needs a term to be both true and false"
        if (equal := re.fullmatch(r'([\w.]+)==("[^"\\]*")', term)) and values.setdefault(equal[1], equal[2]) != equal[
            2
        ]:
            return f"{equal[1]} cannot be both {values[equal[1]]} and {equal[2]}"
    if values.get("kind") == '"sql"' and re.search("[A-Z]", values.get("program", "")):
        return "the program of a SQL step is in lower case"
    return ""


def _never(policy: Policy, rule: Rule, terms: frozenset[str]) -> str:
    """Why the rule does nothing when all these terms hold. Empty if it may."""
    if why := _impossible(terms):
        return why
    for other in policy.rules:
        yields = other.action is Action.ESCALATE and not other.floor and (other.built_in or other.id in rule.overrides)
        if (
            other.action > rule.action
            and not yields
            and any(map(terms.issuperset, _alternatives(other.condition.source)))
        ):
            return f"{_named(other)} is stricter and matches whatever it does"
    return ""


def _overruled(policy: Policy, rule: Rule, examples: list[RuleExample]) -> str:
    """Name a step that the allow rule matches, if all of them are stopped regardless."""
    problem = ""
    for call, step, answers in _steps(policy, examples):
        reasons = rule_reasons(policy, call, 0, step, answers)
        if not any(reason.rule == rule.id and reason.action is Action.ALLOW for reason in reasons):
            continue
        stopping = {reason.rule for reason in reasons if reason.action > Action.ALLOW and reason.code != "rule_error"}
        if other := next((other for other in policy.rules if other.id in stopping and other is not rule), None):
            fixable = other.action is Action.ESCALATE and not other.floor and other.id not in rule.overrides
            advice = f'. Add "overrides: [{other.id}]" if you mean that' if fixable else ""
            problem = problem or f"{_named(other)} still stops {quoted(step)}{advice}"
        elif step.unreadable:
            problem = problem or f"{quoted(step)} cannot be read, and no rule can allow that"
        else:
            return ""
    return problem


def _steps(policy: Policy, examples: list[RuleExample]) -> Iterator[ExampleStep]:
    for example in examples:
        with contextlib.suppress(OverLimit):
            yield from read_example(policy, example)


def _named(rule: Rule) -> str:
    return f"""{"the floor's rule" if rule.floor else "rule"} "{rule.id}\""""


def _alternatives(condition: str) -> list[frozenset[str]]:
    """Split `a && b || c` into {a, b} and {c}, with no spaces. What is in brackets stays whole."""
    alternatives, depth = [[""]], 0
    for token in _TOKEN.findall(condition):
        depth += (token in "([{") - (token in ")]}")
        if token == "?" and not depth:  # It binds more loosely than either.
            return [frozenset([condition])]
        if token == "||" and not depth:
            alternatives.append([""])
        elif token == "&&" and not depth:
            alternatives[-1].append("")
        elif not token.startswith("//"):
            alternatives[-1][-1] += f'"{token[1:-1]}"' if token[0] == "'" else token
    return [frozenset(terms) for terms in alternatives]
