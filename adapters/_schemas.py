"""What a tool that is known only by its JSON Schema may make of a call's arguments."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import unquote

from guardrail import Guard, Permit

Json = dict[str, Any]
_OPENINGS = ("additionalProperties", "patternProperties")
_YES, _NO = {"true", "1", "yes", "y", "t", "on"}, {"false", "0", "no", "n", "f", "off"}


def readings(schema: Any, args: Json) -> list[Json]:
    """As most tools read them, with text turned into the declared type and unknown keys dropped; then as they came.

    Both have the schema's defaults.
    """
    return [_read(args, [schema], schema, strictly) for strictly in (True, False)]


def authorize_strictest(guard: Guard, name: str, candidates: Sequence[Json], ids: Json, **about: Any) -> Permit:
    """Only the tool knows which reading is the true one, so the one with the strictest verdict is judged."""
    args = candidates[0]
    if any(other != args for other in candidates):
        args = max(candidates, key=lambda reading: guard.check(name, reading, **about).action)
    return guard.authorize(name, args, **ids, **about)


def _read(value: Any, schemas: list[Any], root: Any, strictly: bool) -> Any:
    parts, possible = _parts(schemas, root), _parts(schemas, root, choices=True)
    value = _coerced(value, possible) if strictly else value
    if isinstance(value, list) and (items := [part["items"] for part in parts if "items" in part]):
        return [_read(member, items, root, strictly) for member in value]
    fields: dict[str, list[Any]] = {}
    for part in parts:
        for name, field in (part.get("properties") or {}).items():
            fields.setdefault(name, []).append(field)
    if not fields or not isinstance(value, dict):
        return value
    is_open = not strictly or parts != possible or any(part.get(word) for part in parts for word in _OPENINGS)
    read = {
        name: _read(member, fields.get(name, []), root, strictly)
        for name, member in value.items()
        if is_open or name in fields
    }
    for name, field in fields.items():
        for part in _parts(field, root):
            if "default" in part:
                read.setdefault(name, part["default"])
    return read


def _parts(schemas: list[Any], root: Any, *, choices: bool = False) -> list[Json]:
    """These schemas, and then all that they refer to or are made of. With `choices`, also those that only may apply."""
    found: dict[int, Json] = {}
    waiting = list(schemas)
    for schema in waiting:
        if isinstance(schema, dict) and id(schema) not in found:
            found[id(schema)] = schema
            waiting.extend(_members(schema, root, choices))
    return list(found.values())


def _members(schema: Json, root: Any, choices: bool) -> Iterator[Any]:
    if str(schema.get("$ref")).startswith("#"):
        with contextlib.suppress(LookupError, TypeError, ValueError):
            for word in unquote(schema["$ref"]).split("/")[1:]:
                root = root[int(word) if isinstance(root, list) else word.replace("~1", "/").replace("~0", "~")]
            yield root
    yield from schema.get("allOf") or ()
    options = [one for word in ("anyOf", "oneOf") for one in schema.get(word) or () if one != {"type": "null"}]
    if choices or len(options) == 1:
        yield from options


def _coerced(value: Any, parts: list[Json]) -> Any:
    declared = [part["type"] for part in parts if "type" in part]
    types = {name for one in declared for name in (one if isinstance(one, list) else [one])}
    if "boolean" in types and not types & {"string", "integer", "number"} and str(value).lower() in _YES | _NO:
        return str(value).lower() in _YES
    if isinstance(value, str) and parts and "string" not in types:
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(value)
    return value
