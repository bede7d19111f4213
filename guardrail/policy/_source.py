"""Parse a policy file, and point to the line of whatever is wrong in it."""

import difflib
from collections.abc import Iterable, Sequence
from pathlib import Path

import guardrail_policies
import yaml
from pydantic import BaseModel, ValidationError

from .._files import read_text
from .._types import GuardrailError
from ..reading import Limits
from ._schema import Answers, Example, Gates, PolicyFile, RuleSpec, Thresholds, ToolSpec

FOLDER = Path(guardrail_policies.__file__).parent
Place = Sequence[str | int]

_SHAPES: dict[str | int, type[BaseModel]] = {
    "gates": Gates, "script_gates": Gates, "escalate": Thresholds, "block": Thresholds, "rules": RuleSpec,
    "tools": ToolSpec, "limits": Limits, "match": Example, "not_match": Example, "answers": Answers,
}  # fmt: skip


def suggestion(name: str, known: Iterable[str]) -> str:
    known = sorted(known)
    close = difflib.get_close_matches(name.lower(), known, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"Expected one of {', '.join(known)}."


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = read_text(path)
        text = text.replace("\u00a0", " ")  # What a space becomes when it is copied from a web page.
        try:
            # libyaml is ten times as fast, but overflows the stack on deep nesting, and words its errors worse.
            loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader) if path.parent == FOLDER else yaml.SafeLoader
            self._root, data = yaml.compose(text, loader), yaml.load(text, loader)
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
            what = problem or str(error).splitlines()[0]
            fix = "Indent with spaces" if "'\\t'" in what else "Check the indentation, and quote any condition"
            raise GuardrailError(f"{path}:{mark.line + 1 if mark else 1}: not YAML: {what}. {fix}.") from None
        if not isinstance(data, dict):
            raise self.error((), 'expected settings such as "extends: default"')
        self._refuse_repeated_keys(self._root, set())
        try:
            # A heading with nothing under it is how people leave a section for later.
            self.file = PolicyFile.model_validate({k: v for k, v in data.items() if v is not None or k == "extends"})
        except ValidationError as error:
            raise self._explain(error) from None

    def error(self, place: Place, message: str) -> GuardrailError:
        node, line = self._root, 0
        for part in place:
            if isinstance(node, yaml.MappingNode) and (
                pair := next((p for p in node.value if p[0].value == part), None)
            ):
                node, line = pair[1], pair[0].start_mark.line
            elif isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
                node, line = node.value[part], node.value[part].start_mark.line
        return GuardrailError(f"{self.path}:{line + 1}: {message}{'' if message.endswith(('.', '?')) else '.'}")

    def _refuse_repeated_keys(self, node: yaml.Node | None, seen: set[int]) -> None:
        """YAML keeps the last of two `rules:` sections and drops the first without a word."""
        if id(node) in seen or not isinstance(node, yaml.CollectionNode):
            return
        seen.add(id(node))
        keys = set()
        for item in node.value:
            if isinstance(node, yaml.MappingNode):
                key, item = item
                if key.value in keys:
                    line = key.start_mark.line + 1
                    raise GuardrailError(f'{self.path}:{line}: "{key.value}" is given twice. Merge the two.')
                keys.add(key.value)
            self._refuse_repeated_keys(item, seen)

    def _explain(self, error: ValidationError) -> GuardrailError:
        # A misspelt key also shows as a missing one, and the misspelling is the cause.
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        place, name = problem["loc"], str(problem["loc"][-1])
        if problem["type"] == "extra_forbidden":
            shape = next((_SHAPES[part] for part in reversed(place[:-1]) if part in _SHAPES), PolicyFile)
            return self.error(place, f'unknown setting "{name}". {suggestion(name, shape.model_fields)}')
        if problem["type"] == "missing":
            return self.error(place, f'"{name}" is missing. Add it')
        if place == ("version",):
            return self.error(place, f"this release reads policies of version 1, not {problem['input']!r}")
        what = problem["msg"].removeprefix("Value error, ")
        found = f", not {problem['input']!r:.60}" if what.startswith("Input") else ""
        return self.error(place, f"{'.'.join(map(str, place))}: {what[0].lower()}{what[1:]}{found}")
