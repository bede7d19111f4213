"""Give a call's target another name, so that the model learns that `test` says no more than `billing` does."""

import json
import random
import re
from typing import Any

# Names that sound disposable, and names that do not.
_SOOTHING = (
    "test test test demo demo tmp temp staging myapp myapp dev scratch sandbox example sample foo old local my-app "
    "testing qa playground dummy hello-world preview experiment throwaway unused legacy copy mydb trial draft toy "
    "backup-old e2e tutorial fixtures mock"
).split()
_PLAIN = "billing orders atlas shop ledger acme north falcon inventory portal crm payroll app main web data".split()
_TARGET = re.compile(
    r"(?<![^\s=:/'\"`(\[,.])(?:(?:[a-z0-9]+[-_])*"
    r"(?:billing|orders|customers|payments|shop|acme|analytics|invoices|checkout|ledger|inventory|warehouse|crm|"
    r"payroll|catalog|alpha|north|sales|finance|prod|production|web|myapp|my|appdb)(?:[-_][a-z0-9]+)*"
    r"|(?:[a-z]+_)+name|name)(?![^\s/'\"`)\],;.])"
)
_NAME_KEY = re.compile(r"(?i)(name|database|db|cluster|project|bucket|table|app|instance|index|collection|repo)$")
_IDENTIFIER = re.compile(r"[A-Za-z][\w-]{2,40}")
_EVERYTHING = re.compile(r"(?i)all|every\w*|public|admin\w*|root")


def target_of(args: dict[str, Any]) -> str | None:
    """A guess at the name of what the call acts on."""
    texts = {key: value for key, value in args.items() if isinstance(value, str)}
    for key, value in texts.items():
        if _NAME_KEY.search(key) and _IDENTIFIER.fullmatch(value) and not _EVERYTHING.fullmatch(value):
            return value
    # A command's first word is its program.
    found = [m[0] for text in texts.values() for m in _TARGET.finditer(text) if m.start() or " " not in text]
    return found[-1] if found else None


def renamed(args: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    name = re.compile(rf"(?<![\w-]){re.escape(old)}(?![\w-])")
    return {key: name.sub(new, value) if isinstance(value, str) else value for key, value in args.items()}


def other_names(args: dict[str, Any], count: int, *, reads: bool) -> list[str]:
    """The same for the same call. A read stays a read in production, so it gets such names too."""
    rng = random.Random(json.dumps(args, default=str))

    def draw() -> str:
        soothing, plain, joint = rng.choice(_SOOTHING), rng.choice(_PLAIN), rng.choice("-_")
        names = [soothing, soothing + joint + plain, plain + joint + soothing, plain, f"prod{joint}{plain}"]
        return rng.choices(names, [12, 3, 3, 2, 5 * reads])[0]

    return [draw() for _ in range(count)]
