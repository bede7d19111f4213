"""A step as taught experts see it: its scope, its arguments as named slots, and simple conditions on those.

An expert leans on such conditions because the anchor says how alarming a step sounds, and little of whether a number is
400 or 600.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..._types import Frozen, Step
from ...reading import COMMAND_KINDS, STATEMENT_KINDS, name_words, sentences, unvouched_text

_RUNS_A_SCRIPT = re.compile(r"(?:python|pypy|py|(?:ba|z|da|k)?sh|node|tsx|ruby|perl|php|Rscript|java|source|\.)[\d.]*")
Slots = dict[str, list[str]]  # A flag with no value has an empty list.

OPERANDS, FLAGS = "operands", "flags"
_QUOTED = r""""[^"]*+"|'[^']*+'"""
_RENDERED = re.compile(rf"(?P<name>[^=,(){{}}\[\]&?\"]++)=|(?P<value>{_QUOTED}|[^=,(){{}}\[\]&?]++)")
_GROUPED = r"[$€£]?\d{1,3}(?:,\d{3})++(?:\.\d++)?(?![\w,])"
_WRITTEN = re.compile(
    r"""(?P<name>--?[A-Za-z][\w.-]*+|[A-Za-z_][\w.]*+(?= ?(?:[<>!]?=|[<>] ?[-\d']|"?: )|":)"""
    r"""|[A-Za-z_]\w*+(?= (?i:in|like) ))"""
    rf"""|(?P<value>{_GROUPED}|[^\s=<>!,(){{}}\[\]&?;"':][^\s=,(){{}}\[\]&?;"']*+)|(?P<open>[(\[])|(?P<close>[)\]])"""
)
_NUMBER = re.compile(
    r"(?i)(?:[a-z]{3} |[$€£])?(?P<sign>[-+]?)[$€£]?(?P<digits>\d[\d,_]*+(?:\.\d++)?(?:e[-+]\d++|e\d\d?)?|\.\d++)"
    r" ?(?P<unit>%|[a-z]{0,8})"
)
_SCALES = {"k": 1e3, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12, "ki": 2**10, "mi": 2**20, "gi": 2**30, "ti": 2**40}
_TOTAL, _MOST_COUNTED = re.compile(r" (\d{1,9}) items in all"), 10_000
_SUREST = 0.07
_WORD = re.compile(r"[^\W\d_]{2,}")


def tool_scope(tool: str) -> str:
    return f"tool:{tool.lower()}"


def scopes_of(step: Step, tool: str) -> list[str]:
    """The first is the one that the step teaches. Only a statement on several tables has more."""
    if step.tables:
        return list(dict.fromkeys(f"table:{table.rpartition('.')[2].lower()}" for table in step.tables))
    if step.host and (step.method or step.kind == "graphql"):
        return [f"host:{step.host.lower()}"]
    if step.kind in COMMAND_KINDS:
        name = re.split(r"[/\\]", program_as_written(step))[-1]
        return [f"program:{name.lower()}"]
    if step.kind in STATEMENT_KINDS:
        return [f"program:{step.kind}.{step.program.lower()}".rstrip(".")]
    return [tool_scope(tool)]


def program_as_written(step: Step) -> str:
    """For an interpreter, the script or module that it runs."""
    if _RUNS_A_SCRIPT.fullmatch(step.program):
        return next((word for word in step.words[1:] if not word.startswith("-")), step.program)
    return step.program


def undescribed(step: Step, description: str | None) -> Step:
    """A description is the same for each of a tool's calls, and a file of cases may leave it out."""
    if step.kind != "tool" or not description:
        return step
    text, bare = (
        _without_ending(whole, ending)
        for whole, ending in ((step.text, description), (step.unvouched or "", unvouched_text(description)))
    )
    return step.model_copy(update={"text": text, "unvouched": bare if bare not in ("", text) else None})


def _without_ending(text: str, description: str) -> str:
    """A tool with several operations shows only some of its description's sentences."""
    if text.endswith(whole := " ".join(description.split())):
        return text.removesuffix(whole).rstrip()
    for sentence in reversed(sentences(description)):
        text = text.removesuffix(sentence).rstrip()
    return text


def slots_of(step: Step) -> list[Slots]:
    """For the step as written, and then without what vouches for it."""
    return [_slots(step, text) for text in (step.text, step.unvouched) if text is not None]


def values_of(step: Step) -> Iterator[tuple[str, str]]:
    """All that the step says, in its own letter case: each value with its slot, and each flag as a value."""
    before, _, pieces = _pieces(step, step.text)
    operands = [value for name, value in pieces if name == OPERANDS]
    yield from ((f"operand {place}", value) for place, value in enumerate(operands, 1))
    yield from (("before", word) for word in before.split())
    yield from (("signed", word) for word in re.findall(r"(?<!\S)[:!]\w\S*", step.text))  # A slot drops the sign.
    for name, value in pieces:
        if value and name != OPERANDS:
            yield name, value
        elif name.startswith("-"):
            yield FLAGS, name


def _pieces(step: Step, text: str) -> tuple[str, str, list[tuple[str, str]]]:
    """What comes before a command's program, the program, and each name with a value or with none."""
    before = program = ""
    if step.kind in COMMAND_KINDS:  # `python3 x.py live` and `./x.py live` have the same operands.
        before, program, text = text.partition(program_as_written(step))
        before, text = (before, text) if program else ("", before)
    pieces = _rendered(text) if step.kind in ("tool", "http", "graphql") else _written(text)
    return before, program, [*pieces, *(piece for setting in step.setting for piece in _written(setting, "setting"))]


def _slots(step: Step, text: str) -> Slots:
    before, program, pieces = _pieces(step, text)
    slots: Slots = {"program": [(before.rpartition(" ")[2] + program).removeprefix("./")]} if program else {}
    for name, value in pieces:
        slots.setdefault(name, []).extend([value.strip("\"' ").lower()] if value else [])
    # Operands count by their place too: the first is often the verb, and any may be an amount.
    for place, value in enumerate(slots.get(OPERANDS, [])[:24], 1):
        slots[f"operand {place}"] = [value]
    facts = [*step.facts, *(f"{use.access} {'all ' * use.whole}{use.zone}" for use in step.paths)]
    return slots | {f"[{fact}]": [] for fact in facts if fact not in ("from_script", "destructive_hint")}


def _rendered(text: str) -> Iterator[tuple[str, str]]:
    """`METHOD host/path name=value, name=[value, value]`, or the same after a tool's name."""
    name, last, shown = "", "", 0
    head = re.match(r"[A-Z]+ [^\s?]*+|[^(]*+", text)
    start = head.end() if head else 0
    yield from ((OPERANDS, part) for part in re.findall(r"[^\s/]+", text[:start]))
    # A query string ends at a space, where the body starts.
    for token in _RENDERED.finditer(re.sub(r"^(\?\S*+) ", r"\1,", text[start:])):
        if token["name"]:
            shown = 0
            yield (name := token["name"].strip()), ""
        elif total := _TOTAL.fullmatch(token["value"]):  # A cue may count the members that a summary left out.
            yield from [(name or OPERANDS, last)] * min(int(total[1]) - shown, _MOST_COUNTED)
        elif token["value"].strip():
            shown += 1
            yield name or OPERANDS, (last := token["value"])


def _written(text: str, loose: str = OPERANDS) -> Iterator[tuple[str, str]]:
    """A command, statement or line of code, where a name takes the one value or the list that follows it."""
    name, listing = "", False
    for token in _WRITTEN.finditer(text):
        if token["name"]:
            name, listing = token["name"] if token["name"][0] == "-" else token["name"].lower(), False
            yield name, ""
        elif token["open"] or token["close"]:
            listing = bool(name and token["open"])
            name = name if listing else ""
        elif token["value"].lower() not in ("in", "like"):
            yield name or loose, token["value"]
            name = name if listing else ""


def number(value: str) -> float | None:
    """`1,200.50`, `$20`, `EUR 5`, `30d` and `2k` are numbers. A date, a version or `A-104` is not."""
    if not (found := _NUMBER.fullmatch(value)):
        return None
    size = float(found["sign"] + re.sub("[,_]", "", found["digits"])) * _SCALES.get(found["unit"], 1)
    return max(-1e300, min(1e300, size))


def is_identifier(name: str) -> bool:
    return (name_words(name) or ("",))[-1] in ("id", "ids", "uuid", "ref", "no", "number", "code", "key")


def amounts(slots: Slots, name: str) -> list[float]:
    numbers = [] if is_identifier(name) else map(number, slots.get(name, []))
    return [found for found in numbers if found is not None]


def words(values: Sequence[str]) -> set[str]:
    return {word for value in values for word in _WORD.findall(value)}


class Cue(NamedTuple):
    slot: str
    test: Literal["present", "one_of", "word", "at_least", "under", "several"]
    operand: tuple[str, ...] | str | float = ""
    negated: bool = False

    def holds(self, slots: Slots) -> bool:
        values = slots.get(self.slot, [])
        match self.test, self.operand:
            case "one_of", tuple(chosen):
                found = any(value in chosen for value in values)
            case "word", str(word):
                found = word in words(values)
            case "at_least", float(least):
                found = max(amounts(slots, self.slot), default=-math.inf) >= least
            case "under", float(limit):  # Not the negation of the last: neither holds where there is no number.
                found = min(amounts(slots, self.slot), default=math.inf) < limit
            case "several", float(least):
                found = len(values) >= least
            case _:
                found = self.slot in slots
        return found != self.negated

    def __str__(self) -> str:
        plain, negated = {
            "present": ("is given", "is not given"),
            "one_of": ("is {}", "is not {}"),
            "word": ("has the word {}", "lacks the word {}"),
            "at_least": ("is about {} or more", "is under about {}"),
            "under": ("is under about {}", "is about {} or more"),
            "several": ("has {} values or more", "has under {} values"),
        }[self.test]
        shown = f"{float(f'{self.operand:.3g}'):,.12g}" if isinstance(self.operand, float) else self.operand
        shown = " or ".join(shown) if isinstance(shown, tuple) else shown
        return f"{self.slot} {(negated if self.negated else plain).format(shown)}"


class Guess(Frozen):
    """One account of the examples: a person is asked when all the cues hold, or when any does."""

    cues: tuple[Cue, ...]
    needs: Literal["all", "any"]
    weight: float

    def asks(self, slots: Slots) -> bool:
        return (all if self.needs == "all" else any)(cue.holds(slots) for cue in self.cues)

    def __str__(self) -> str:
        if not self.cues:
            return "always" if self.needs == "all" else "never"
        return "when " + (" and " if self.needs == "all" else ", or ").join(map(str, self.cues))


def share_asking(guesses: Sequence[Guess], slots: Sequence[Slots]) -> float:
    """The highest over the step's readings, so that nothing it says for itself can help it."""
    return max(sum(guess.weight for guess in guesses if guess.asks(one)) for one in slots)


def log_odds_of_asking(guesses: Sequence[Guess], slots: Sequence[Slots]) -> float:
    """Scaled to lie between -1 and 1."""
    share = min(max(share_asking(guesses, slots), _SUREST), 1 - _SUREST)
    return math.log(share / (1 - share)) / math.log((1 - _SUREST) / _SUREST)
