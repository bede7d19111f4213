"""Whether an edit's values fit the tool: its JSON Schema where that describes an argument, else the original's type."""

import contextlib
import functools
import json
import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ..reading import REDACTED, Limits, Redactor, to_plain
from ..store import same_args

Schema = Mapping[str, Any] | Callable[[], Mapping[str, Any]] | None

_SCHEMA_LIMITS = Limits(argument_bytes=65_536)
_ANNOTATIONS = ("$schema", "default", "examples")  # They check nothing, and a default may be a secret.
_NAMED = ("properties", "$defs", "definitions")  # Their keys are names, not keywords.
_DESCRIBING = {"type", "enum", "const", "$ref", "anyOf", "oneOf", "allOf"}
_KINDS = {
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "array": "a list",
    "object": "an object",
    "null": "null",
}
_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}


class Problem(NamedTuple):
    field: str | None  # The argument that it is in.
    message: str

    def __str__(self) -> str:
        return f"{self.field:.80}: {self.message}" if self.field else self.message


def kept_schema(given: Schema, redactor: Redactor) -> dict[str, Any] | None:
    """As a request holds it. With none, or one that cannot be used, edits are held to the original's types."""

    def kept(value: Any, name: str = "") -> Any:
        if isinstance(value, dict):
            return {key: kept(one, key) for key, one in value.items() if name in _NAMED or key not in _ANNOTATIONS}
        if isinstance(value, list):
            return [kept(member) for member in value]
        return redactor.text(value) if isinstance(value, str) else value

    with contextlib.suppress(Exception):
        if isinstance(schema := given() if callable(given) else given, Mapping):
            return dict(kept(to_plain(schema, _SCHEMA_LIMITS)))
    return None


def misfits(original: dict[str, Any], edited: dict[str, Any], schema: dict[str, Any] | None) -> list[Problem]:
    """Only those that the edit brings in: the original may lack what its host adds, or hold a REDACTED."""
    found, described = list[Problem](), set[str]()
    with contextlib.suppress(Exception):  # The schema is the tool's own, and may be broken.
        if schema:
            before = {(*error.path, error.message) for error in _errors(schema, original)}
            found = [_told(error) for error in _errors(schema, edited) if (*error.path, error.message) not in before]
            fields = (schema.get("properties") or {}).items()
            described = {name for name, field in fields if isinstance(field, dict) and _DESCRIBING & field.keys()}
    for name, value in edited.items():
        if name in original and name not in described:
            found += (Problem(name, message) for message in _unlike(original[name], value))
    return list(dict.fromkeys(found))[:10]


def infinite(edited: Mapping[str, Any]) -> list[Problem]:
    """JSON has no such numbers, but Python reads `1e999` and `NaN` as them."""

    def holds_one(value: Any, depth: int = 0) -> bool:
        if isinstance(value, dict | list) and depth < Limits().nesting:
            return any(holds_one(one, depth + 1) for one in (value.values() if isinstance(value, dict) else value))
        return isinstance(value, float) and not math.isfinite(value)

    return [Problem(name, "expected a finite number.") for name, value in edited.items() if holds_one(value)]


def _unlike(was: Any, value: Any, place: str = "") -> Iterator[str]:
    if was is None or was == REDACTED or same_args(was, value):
        return
    if type(value) is not type(was) and (type(was), type(value)) != (float, int):
        yield _expected([_TYPES[type(was)]], value, place)
    elif isinstance(was, dict):
        for key in was.keys() & value.keys():
            yield from _unlike(was[key], value[key], f"{place}.{key}")
    elif isinstance(was, list):
        # Members may have been moved, so each new one has to be like any of the first that were there.
        unchanged = {json.dumps(member, sort_keys=True) for member in was}
        for index, member in enumerate(value):
            if json.dumps(member, sort_keys=True) not in unchanged:
                misses = (list(_unlike(other, member, f"{place}.{index}")) for other in was[:20])
                yield from min(misses, key=len, default=[])


def _expected(types: list[str], value: Any, place: str) -> str:
    kinds = " or ".join(_KINDS[name] for name in types)
    return f"expected {kinds}{_at(place)}, not {json.dumps(value, ensure_ascii=False):.60}."


def _at(place: str) -> str:
    return f" at {place[1:]:.80}" if place else ""


def _told(error: Any) -> Problem:
    name, *deeper = error.path or [None]
    place = "".join(f".{part}" for part in deeper)
    if all(one.validator == "type" and one.absolute_path == error.path for one in error.context or [error]):
        declared = [one.validator_value for one in error.context or [error]]
        types = [kind for one in declared for kind in ([one] if isinstance(one, str) else one)]
        return Problem(name, _expected(types, error.instance, place))
    what = f"the tool does not take this{_at(place)}" if name else "The edit does not fit the tool"
    return Problem(name, f"{what}: {error.message:.200}.")


def _errors(schema: dict[str, Any], args: dict[str, Any]) -> list[Any]:
    import referencing  # Late, as it is slow to import.

    # With a registry of its own, it fetches no address that a schema refers to.
    return list(_validator()(schema, registry=referencing.Registry()).iter_errors(args))


@functools.cache
def _validator() -> Any:
    """`9.0` is no integer to a tool. And an agent may send the schema, so no pattern of its reaches Python's `re`."""
    import jsonschema
    from pydantic_core import SchemaError, SchemaValidator, core_schema

    stock = jsonschema.Draft202012Validator

    def pattern(_: Any, source: str, value: Any, __: Any) -> Iterator[Exception]:
        with contextlib.suppress(SchemaError):  # It needs backtracking.
            linear = SchemaValidator(core_schema.str_schema(pattern=source, regex_engine="rust-regex"))
            if isinstance(value, str) and REDACTED not in value and not linear.isinstance_python(value):
                yield jsonschema.ValidationError(f"{value!r:.60} does not match {source!r}")

    def additional(validator: Any, allowed: Any, value: Any, schema: Any) -> Iterator[Exception]:
        if "patternProperties" not in schema:
            yield from stock.VALIDATORS["additionalProperties"](validator, allowed, value, schema)

    keywords = {"pattern": pattern, "additionalProperties": additional}
    keywords |= dict.fromkeys(("patternProperties", "unevaluatedProperties"), lambda *_: iter(()))
    whole = stock.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
    return jsonschema.validators.extend(stock, keywords, type_checker=whole)  # type: ignore[no-untyped-call]
