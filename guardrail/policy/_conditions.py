"""CEL conditions, and the names that they can use."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from cel_expr_python import cel
from cel_expr_python.ext import ext_strings

from .._types import FACTS, Access, Assessment, Step, Zone
from ._source import suggestion

_TEXT, _TEXTS = cel.Type.STRING, cel.Type.List(cel.Type.STRING)
_MAP = cel.Type.Map(cel.Type.STRING, cel.Type.DYN)
_ANSWERS = ("destructive", "needs_approval", "risk", "dangerous", "critical", "confidence")
_VARIABLES = {
    **dict.fromkeys(("tool", "kind", "text", "program", "host", "method"), _TEXT),
    **dict.fromkeys(("words", "flags", "facts", "tables"), _TEXTS),
    **dict.fromkeys(("args", "context"), _MAP),
    "paths": cel.Type.List(_MAP),
    # As doubles, these could not be compared with a whole number.
    **dict.fromkeys(_ANSWERS, cel.Type.DYN),
}
_ENVIRONMENT = cel.NewEnv(variables=_VARIABLES, extensions=[ext_strings.ExtStrings()])
# A misspelt value is valid CEL, and would make a rule that never matches.
_VOCABULARIES = (
    ("fact", re.compile(r"""["']([^"']*)["']\s+in\s+facts\b"""), tuple(FACTS)),
    ("zone", re.compile(r"""\.zone\s*[=!]=\s*["']([^"']*)"""), get_args(Zone)),
    ("access", re.compile(r"""\.access\s*[=!]=\s*["']([^"']*)"""), get_args(Access)),
)


class ConditionError(Exception):
    pass


class Condition:
    def __init__(self, source: str) -> None:
        self.source = source
        try:
            self._expression = _ENVIRONMENT.compile(source)
        except (RuntimeError, TypeError) as error:
            if unknown := re.search(r"undeclared reference to '([\w.]+)'", str(error)):
                raise ConditionError(f'unknown name "{unknown[1]}". {suggestion(unknown[1], _VARIABLES)}') from None
            problem = re.sub(r"^.*?<input>:\d+:\d+: ", "", str(error).splitlines()[0])
            raise ConditionError(f"the condition is not valid CEL: {problem:.160}") from None
        if self._expression.return_type() not in (cel.Type.BOOL, cel.Type.DYN):
            raise ConditionError("the condition must be true or false. Compare its value with something")
        for noun, pattern, known in _VOCABULARIES:
            for name in pattern.findall(source):
                if name not in known:
                    raise ConditionError(f'unknown {noun} "{name}". {suggestion(name, known)}')

    def holds(self, activation: cel.Activation) -> bool:
        result = self._expression.eval(activation)
        value = result.value()
        # An error comes back as a value, and a truthy one.
        if result.type() == cel.Type.ERROR:
            raise ConditionError(str(value).partition(": ")[2] or str(value))
        if not isinstance(value, bool):
            raise ConditionError("its value is neither true nor false")
        return value


def activate(call: Mapping[str, Any], step: Step, assessment: Assessment | None) -> cel.Activation:
    """Bind the names. `call` has the tool, args and context. With no assessment, the answers stay unbound."""
    flags = []
    for word in step.words[1:]:
        if word.startswith("--"):
            flags.append(word.partition("=")[0])
        elif word.startswith("-"):
            flags += [word, *(f"-{letter}" for letter in word[1:] if word[1:].isalpha())]
    data = {
        **call,
        "kind": step.kind,
        "text": step.text,
        "program": step.program,
        "host": step.host,
        "method": step.method,
        "words": list(step.words),
        "flags": flags,
        "facts": list(step.facts),
        "tables": list(step.tables),
        "paths": [vars(use) for use in step.paths],
    }
    if assessment:
        data |= {name: getattr(assessment, name) for name in _ANSWERS}
    return _ENVIRONMENT.Activation(data)
