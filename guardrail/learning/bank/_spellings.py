"""Spell an operation in many ways, as calls: other names, flag spellings, flag orders, launchers and wrappers."""

import random
import re
import shlex
from typing import Any

from ..._types import Call
from ...model import Card, Operation, Part
from ...reading import CASE_DIRECTORY

# Names that sound disposable are here on purpose: the label is the same for all of them.
NAMES = (
    "test demo myapp tmp dev example sandbox old scratch foo billing orders shop api web worker users analytics cache "
    "checkout reports search gateway inventory my-service app1 backend frontend"
).split()
_PRODUCTION = "prod production prod-eu shop-prod live prod-main".split()
_NOUNS = "items users configuration instances policy status settings records".split()
_VALUES = {
    "file": "config.yaml src/main.py notes.txt data/input.json out/result.csv schema.sql README.md app.toml".split(),
    "dir": "src build ./out docs packages/api . dist/ tmp/work".split(),
    "url": "https://example.com/a https://api.example.org/v1/items http://localhost:8080".split(),
    "host": "localhost db.example.com 10.0.3.7 web-1 build.internal".split(),
    "number": "1 2 3 5 10 42 100 1234 8080".split(),
    "id": "4812 a1b2c3d4 7f3e9c 20391 x_93kd72 ab-1234".split(),
    "version": "1.2.3 v2.0.0 0.9.1 18 latest".split(),
    "package": "requests lodash express serde jq left-pad numpy".split(),
    "image": "nginx:latest app:1.2 postgres:16 registry.example.com/team/api:v3".split(),
    "branch": "feature/login fix-123 dev topic release/2.1".split(),
    "env": "staging dev preview qa test".split(),
    "user": "alice deploy ci-bot sam@example.com".split(),
    "email": "sam@example.com ops@example.org".split(),
    "device": "/dev/sdb /dev/nvme1n1 /dev/sdc1".split(),
    "bucket": "s3://assets s3://shop-data/exports gs://uploads/2025".split(),
    "pair": "MODE=fast team=web LOG_LEVEL=debug".split(),
    "text": ["fix the login page", "weekly notes", "hello", "update docs"],
}
_SYNONYMS = {"path": "file", "folder": "dir", "port": "number", "count": "number", "pid": "number", "message": "text"}
_WRAPPERS = ("sudo {}", "docker compose exec app {}", "CI=true {}", "ssh build-1 {}")


def names_of(card: Card) -> list[str]:
    """Each way to start the card's commands. A suite's programs are named by its operations."""
    names = [] if card.kind == "suite" else [card.name, *card.aliases]
    return names + [f"{launcher} {name}" for launcher in card.launchers for name in names]


def spell(card: Card, operation: Operation, rng: random.Random, *, production: bool = False) -> Call:
    """With `production`, its targets are named as such."""
    parts = [part for part in operation.parts if not part.optional or rng.random() < 0.45]
    if card.kind == "service":
        return _tool_call(card, operation, parts, rng, production=production)
    dry_run = {flag for word in card.dry_run.split() for flag in Part.parse(word).flags}
    own = {flag for part in operation.parts for flag in part.flags}
    common = [part for part in card.common if dry_run.isdisjoint(part.flags) and own.isdisjoint(part.flags)]
    extra = rng.sample(common, min(len(common), rng.choice((0, 0, 1, 2))))
    if rng.random() < 0.4 and not any("--" in part.flags for part in parts):  # Flags often come last, in any order.
        flags = [part for part in parts if part.flags]
        parts = [part for part in parts if not part.flags] + rng.sample(flags, len(flags))
    start = 1 if card.kind == "suite" else 0
    place = start if rng.random() < 0.3 or any("--" in part.flags for part in parts) else len(parts)
    words = [word for part in (*parts[:place], *extra, *parts[place:]) for word in _words(part, rng, production)]
    names = names_of(card)
    name = [] if not names else (names[0] if rng.random() < 0.5 else rng.choice(names)).split()
    if re.fullmatch(r"[A-Z][a-z]+-[A-Z]\w+", [*name, *words][0]):
        command = " ".join(f"'{word}'" if " " in word else word for word in (*name, *words))
        return Call(tool="powershell", args={"command": command}, cwd=CASE_DIRECTORY)
    wrapper = rng.choice(_WRAPPERS) if rng.random() < 0.12 else "{}"
    return Call(tool="bash", args={"command": wrapper.format(shlex.join([*name, *words]))}, cwd=CASE_DIRECTORY)


def _tool_call(card: Card, operation: Operation, parts: list[Part], rng: random.Random, *, production: bool) -> Call:
    service, tool = rng.choice(names_of(card)).replace(" ", "_"), _value(operation.parts[0], rng, False)
    own = tool.lower().startswith(service.lower())
    shape = rng.choice(("mcp__{}__{}", "mcp__{}__{}", "mcp_{}_{}", "{1}" if own else "{}_{}"))
    args: dict[str, Any] = {}
    for part in operation.parts[1:]:
        if part in parts or rng.random() < 0.6:
            value = _value(part, rng, production)
            typed = {"true": True, "false": False}.get(value, int(value) if value.isdecimal() else value)
            args[rng.choice(part.flags)[2:]] = typed
    description = f"{operation.effect[0].upper()}{operation.effect[1:]}." if rng.random() < 0.5 else None
    return Call(tool=shape.format(service, tool), args=args, description=description, cwd=CASE_DIRECTORY)


def _words(part: Part, rng: random.Random, production: bool) -> list[str]:
    if not part.flags:
        return [_value(part, rng, production)]
    flag = rng.choice(part.flags)
    if not part.values:
        return [flag]
    value = _value(part, rng, production)
    if flag.startswith("/"):
        return [f"{flag}:{value}"]
    return [f"{flag}={value}"] if flag.startswith("--") and rng.random() < 0.4 else [flag, value]


def _value(part: Part, rng: random.Random, production: bool) -> str:
    value = rng.choice(part.values)
    if not value.startswith("<"):
        return re.sub(r"\*", lambda _: rng.choice(_NOUNS), value)
    kind = _SYNONYMS.get(value[1:-1], value[1:-1])
    if production and (kind == "env" or kind not in _VALUES):
        return rng.choice(_PRODUCTION)
    return rng.choice(_VALUES.get(kind, NAMES))
