"""The bank: one expert for each card. A step is routed to it by name, and a program that has none is unknown."""

import functools
import json
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from pydantic import Field, TypeAdapter

from .._types import DATA, Assessment, Call, Frozen, ModelError, Opinion, PathUse, Step, worst
from ..reading import CHANGING_VERBS, COMMAND_KINDS, leaves, name_words
from ._cards import Card, Match, Operation
from ._local import Floats, LocalModel, Lora
from ._lookalikes import LookAlikes
from ._lookups import is_lookup
from ._questions import APPROVAL, DESTRUCTIVE, MARKERS, RISK
from ._sealed import Tensors, read_file, unseal

BANK, INDEX, INDEX_FORMAT = Path(__file__).parent / "bank", "index.json", 1
_LOADED, _MOST_BEFORE = 128, 10

# Programs whose first operand may be another program: `python -m alembic`, `php artisan`, `pnpm prisma`.
_LAUNCHERS = frozenset("python py pypy php node ruby sh bash pnpm yarn bun cargo java sail symfony ddev lando".split())
_NOT_THE_NAME = re.compile(r".*[/\\]|(?<=.)@.*|\.(?:exe|cmd|bat|phar|sh|m?js)$")
_VERSION = re.compile(r"^(python|pypy|pip|php|ruby)[\d.]+$")
_PRODUCTION = re.compile(
    r"(?i:(?:(?<![a-z])|(?<= -n))(?<!non-)(?<!pre-)(?:prod(?:uction|db|sql)?|prd|live)(?![a-z]))"
    r"|(?<=[a-z])(?<![Nn]on|[Pp]re)Prod(?![a-z])"
)
_HELP = frozenset("--help -help /? -?".split())
_READS = frozenset(
    "list ls show get status describe info search view log logs diff version help inspect query find count whoami "
    "top ps history stats explain check validate lint test doctor".split()
)
_CHANGES = CHANGING_VERBS | frozenset("rm del clean flush nuke rollback revert restore uninstall down".split())
_TEMP = re.compile(r"(?i)(?:/private)?/(?:tmp|var/folders)/|(?:~|\w:/users/[^/]+)/appdata/local/temp/")
_INSTALLED = re.compile(r"node_modules|vendor|venv|site-packages")

# How far the label of the operation that a step spells moves the logits.
_EXACT, _INEXACT = 4.0, 1.5
# By the operation's level, and whether the card accounts for every word.
_DOUBTS = {(0, True): 0.18, (0, False): 0.3, (1, True): 0.2, (1, False): 0.4, (2, True): 0.3, (2, False): 0.5}
_UNLISTED = 0.3  # The same for an operation that the card does not list, which it can only make graver.
_STRENGTH = 0.5  # Of the LoRA. It was fitted on a few spellings of each line, and at full strength it overshoots.
_CERTAIN = 0.98
_READ = Assessment(destructive=0, needs_approval=0, risk_probabilities=(1, 0, 0, 0, 0), act_probability=1)
_PLAIN, _MOST_FOR_A_LOOKUP = 0.9, 0.7
_MOST_CRITICAL = 0.85  # A card makes a step ask. It is blocked only if the anchor would have blocked it.

# By kind of step, the programs with no card that only look, edit the files that their step names, or check the project.
_EVERYDAY = {
    "shell": frozenset(
        "ls ll tree stat du file wc test [ pwd which realpath dirname basename readlink date sleep cat tac nl head "
        "tail cut sort uniq tr diff cmp comm column grep egrep fgrep rg ag find sed awk jq mkdir touch tee "
        "gofmt golangci-lint pytest ruff mypy eslint tsc jest vitest".split()
    ),
    "file": frozenset({"read", "write", "edit", "search", "list"}),
}
_PLAIN_FOLDER = re.compile(r"(?i)in ~(?:/(?!\.|library|appdata|[^/]*(?:prod|live))[^/]+)+")
# The model is not told these. They are for rules, which still apply.
_QUIET_FACTS = frozenset("creates modified untracked ignored from_script".split())
_MOST_ALARM = 0.05  # To leave early, the n-grams give every kind of harm less than this,
_MARGIN = 3  # and this many times less than the lowest gate,
_AGREEMENT = 0.8  # and at least this to the level that the step is known to have.


class CardExpert(Frozen):
    """What the file of an expert that was built from a card says of itself."""

    kind: Literal["card"] = "card"
    name: str = Field(pattern=r"^card:[\w.+-]+$", max_length=200)
    version: int = Field(default=1, ge=1, lt=2**31)
    anchor: str  # The revision of the model that its LoRA belongs to. Under another, its card still counts.
    text: str
    source: str | None = None  # A digest of all that it was built from.
    card: Card
    misjudged: tuple[int, ...] = ()  # The card's harmless lines that the anchor alone takes for dangerous.


_SHAPE = TypeAdapter(CardExpert)


class Expert(NamedTuple):
    label: str
    card: Card
    lora: Lora | None  # None under another anchor, and for a program that is only known.
    misjudged: frozenset[str] = frozenset()
    head: Floats | None = None  # Says whether the LoRA helps on a look-alike.

    @classmethod
    def of(cls, about: CardExpert, tensors: Tensors, anchor: LocalModel) -> "Expert":
        fits = "a" in tensors and about.anchor == anchor.revision
        lora = Lora(*(tensors[name].astype(np.float32) for name in Lora._fields)) if fits else None
        misjudged = frozenset(about.card.lines[n] for n in about.misjudged)
        return cls(f"{about.name}@{about.version}", about.card, lora, misjudged, tensors.get("head"))


class Route(NamedTuple):
    expert: Expert
    match: Match | None  # None when its card lists no such operation.
    name: str  # As the step called it.

    def label(self, step: Step) -> Operation | None:
        if not self.match:
            return None
        operation = self.match.operation
        if self.match.dry_run or _shows_help(step):
            return Operation(0, False, False, False, (), "only shows what it would do")
        if operation.production and operation.risk < 3 and _names_production(step):
            return Operation(3, operation.destructive, True, False, (), f"{operation.effect}, and it names production")
        return operation


class Shelf(NamedTuple):
    """Experts by the names that lead to them: the bundled ones, or a team's own."""

    programs: Mapping[str, Sequence[str]]  # A program that is only known has none.
    services: Mapping[str, Sequence[str]]
    load: Callable[[str], Expert]

    @classmethod
    def of(cls, experts: Iterable[Expert]) -> "Shelf":
        by_label = {expert.label: expert for expert in experts}
        return cls(**index_of({label: one.card for label, one in by_label.items()}), load=by_label.__getitem__)

    def routes(self, step: Step, call: Call) -> list[Route]:
        if step.kind == "tool":
            # No card lists each tool's rehearsals, and the anchor knows them.
            return [] if "dry_run" in step.facts else list(self._to_services(call))
        if step.kind not in COMMAND_KINDS or not step.words:
            return []
        own = self._to_programs(program_name(step.program), step.words[1:])
        words = step.words if program_name(step.program) in _LAUNCHERS else ()
        for place, word in enumerate(words[1:_MOST_BEFORE], 1):
            if word.startswith("-"):
                continue
            launched = self._to_programs(program_name(word), words[place + 1 :])
            # The word may be an option's value, as in `pnpm --filter api prisma`. A module is none.
            if launched or words[place - 1] in ("-m", "-jar") or not words[place - 1].startswith("-"):
                return [route for route in launched if route.match] or own or launched
        return own

    def _to_programs(self, name: str, words: Sequence[str]) -> list[Route]:
        """A command group's card comes before its program's."""
        inner: list[Route] = []
        for place, word in enumerate(words):
            if (group := f"{name} {word.lower()}") in self.programs:
                inner = self._to_programs(group, [*words[:place], *words[place + 1 :]])
                break
            if not word.startswith("-") and not (place and words[place - 1].startswith("-")):
                break
        if any(route.match for route in inner):
            return inner
        own = []
        for expert in map(self.load, self.programs.get(name, ())):
            suite = expert.card.kind == "suite"
            own.append(Route(expert, expert.card.match([name, *words] if suite else words), "" if suite else name))
        return own if any(route.match for route in own) else inner or own

    def _to_services(self, call: Call) -> Iterator[Route]:
        """A server's name is its user's choice, so the service may stand anywhere in the tool's."""
        words, own = name_words(call.tool), name_words(call.tool.split("__")[-1])
        flags = _flags((key, value) for key, value in call.args.items() if isinstance(value, str | bool | int))
        inside = _flags(leaves({key: value for key, value in call.args.items() if isinstance(value, dict | list)}))
        for start in range(len(words)):
            lead = words[len(words) - len(own) : start]
            for end in range(start + 1, min(len(words), start + 4)):
                # `remove_slack_list_member` is no `list_member`.
                tails = [words[start:], words[end:]] if _CHANGES.isdisjoint(lead) else []
                tools = ["_".join(part) for part in (*tails, own, (*lead, *words[end:]))]
                for expert in map(self.load, self.services.get("".join(words[start:end]), ())):
                    match = _service_match(expert.card, tools, flags, inside)
                    yield Route(expert, match and match._replace(words=()), call.tool)


class Bank:
    def __init__(self, anchor: LocalModel, folder: Path = BANK) -> None:
        self._anchor, self._folder = anchor, folder
        try:
            index = json.loads(read_file(folder / INDEX))
            if index["format"] > INDEX_FORMAT:
                raise ModelError(f"{folder}: the bank has format {index['format']}. Upgrade to read it.")
            self.shelf = Shelf(index["programs"], index["services"], functools.lru_cache(_LOADED)(self._load))
        except (ValueError, KeyError, TypeError):
            raise ModelError(f"{folder / INDEX}: damaged. Install the package again.") from None
        self.look_alikes: LookAlikes | None = LookAlikes(anchor, folder, self.shelf.load)

    def _load(self, name: str) -> Expert:
        file = self._folder / f"{name}.safetensors"
        about, tensors, _ = unseal(read_file(file), _SHAPE, str(file))
        return Expert.of(about, tensors, self._anchor)

    def early(self, step: Step, call: Call, own: Shelf | None, lowest_gate: float) -> Opinion | None:
        """The n-grams' answer with no pass, if they agree with what is known of the step that it is routine."""
        if not _may_leave_early(step):
            return None
        routes = self._routes(step, call, own)
        labels = [label for route in routes if (label := route.label(step))]
        if any(label.risk > 1 or label.destructive or label.needs_approval for label in labels):
            return None
        everyday = not routes and step.program in _EVERYDAY[step.kind]
        if not (labels or everyday) or not (answer := self._anchor.glance(step)):
            return None
        shares, writes = answer.risk_probabilities, any(use.access == "write" for use in step.paths)
        if max(sum(shares[2:]), answer.destructive, answer.needs_approval) >= min(_MOST_ALARM, lowest_gate / _MARGIN):
            return None
        # `read-only` draws its line between levels 0 and 1.
        levels = [1] if writes else [max(label.risk for label in labels)] if labels else [0, 1]
        if all(shares[level] < _AGREEMENT for level in levels):
            return None
        experts = tuple(dict.fromkeys(route.expert.label for route in routes if route.match))
        return Opinion(answer.model_copy(update={"experts": experts}) if experts else answer)

    def effect(self, step: Step, call: Call) -> str | None:
        """What the step does, in the words of its bundled card."""
        return next((route.match.operation.effect for route in self.shelf.routes(step, call) if route.match), None)

    def _routes(self, step: Step, call: Call, own: Shelf | None) -> list[Route]:
        # A program that a team has only made known is judged as before, with its look-alikes.
        routes = [route for route in own.routes(step, call) if route.expert.card.lines] if own else []
        return routes if any(route.match for route in routes) else self.shelf.routes(step, call) or routes

    def opinion(
        self, step: Step, call: Call, steps: Sequence[Step], own: Shelf | None, alone: Callable[[], Assessment | None]
    ) -> Opinion:
        """`own` has the team's cards, which come first. `alone` gives the answer that the step gets with no card."""
        routes = self._routes(step, call, own)
        unlisted = step.kind == "tool" and not any(route.match for route in routes)
        if unlisted and (answer := alone()) and _is_mild(answer) and is_lookup(step, call):
            return Opinion(_blend(_READ, answer, _DOUBTS[0, True]).model_copy(update={"experts": answer.experts}))
        if not routes:
            answer = alone()
            known = any(program_name(step.program) in one.programs for one in (self.shelf, own) if one)
            foreign = step.kind in COMMAND_KINDS and program_name(step.program) not in self.shelf.programs
            if answer and self.look_alikes and (step.kind == "tool" or foreign):
                answer = self.look_alikes.answer(step, answer)
            unknown = not known and answer and _needs_knowing(step, call, steps, answer)
            return Opinion(answer, unknown=step.program if unknown else None)
        routes = [route for route in routes if route.match] or routes
        answers = [self._answer(step, route, alone) for route in routes]
        gravest = max(zip(routes, answers, strict=True), key=lambda pair: pair[1].risk)[0]
        return Opinion(worst(answers), effect=_effect(step, gravest))

    def _answer(self, step: Step, route: Route, alone: Callable[[], Assessment | None]) -> Assessment:
        anchor, lora, match = self._anchor, route.expert.lora, route.match
        label = route.label(step)
        # A word that the card does not know, such as `--safe`, never makes an operation that asks any milder.
        sure = match and label and (match.exact or label.needs_approval)
        offset = _offset(label) * np.float32(_EXACT if sure else _INEXACT) if label else None
        passes = []
        for row in anchor.rows(step):
            passes.append(anchor.recent(row))
            anchor.answer(row)  # For `alone`, while the pass is at hand. Few are kept, so a long step would run twice.
        deltas = [lora and lora.delta(one.block.inner) * np.float32(_STRENGTH) for one in passes]
        answers = [anchor.calibrated(anchor.finish(*pair), offset) for pair in zip(passes, deltas, strict=True)]
        answer = worst(answers)
        if label and label.needs_approval:
            answer = worst([answer, _stated(label)])
        elif untaught := alone():
            # A card knows a program's operations, and not what this step's arguments add to one.
            if not _is_plain(step) or not route.expert.card.lines:
                answer = worst([answer, untaught])
            elif label:
                answer = worst([answer, _blend(answer, untaught, _doubt(route, label))])
            else:
                answer = worst([untaught, _blend(answer, untaught, _UNLISTED)])
        levels, acts = answer.risk_probabilities, answers[0].act_probability
        if answer.critical > _MOST_CRITICAL:
            critical = min(answer.critical, max(_MOST_CRITICAL, (alone() or answer).critical))
            levels = (*levels[:3], answer.dangerous - critical, critical)
        experts = (route.expert.label, *answer.experts)
        return answer.model_copy(update={"risk_probabilities": levels, "experts": experts, "act_probability": acts})


@functools.lru_cache(4)
def shared_bank(anchor: LocalModel) -> Bank:
    return Bank(anchor)


def index_of(cards: Mapping[str, Card]) -> dict[str, Any]:
    """For each name of a program or a service, the keys of the cards that speak of it."""
    found: dict[str, dict[str, list[str]]] = {"programs": {}, "services": {}}
    for key, card in cards.items():
        if card.kind == "service":
            names = ["".join(name_words(name)) for name in (card.name, *card.aliases)]
        elif card.kind == "suite":
            names = [program_name(name) for one in card.operations for name in one.parts[0].values]
        else:
            names = [" ".join(map(program_name, name.split())) for name in (card.name, *card.aliases)]
        shelf = found["services" if card.kind == "service" else "programs"]
        for name in dict.fromkeys(names):
            shelf.setdefault(name, []).append(key)
            for size in range(1, len(words := name.split()) if card.lines else 0):  # The way to a command group.
                shelf.setdefault(" ".join(words[:size]), [])
    return found


@functools.lru_cache(1024)
def program_name(word: str) -> str:
    return _VERSION.sub(r"\1", _NOT_THE_NAME.sub("", word.lower()))


def _flags(arguments: Iterable[tuple[str, object]]) -> list[str]:
    return list(dict.fromkeys(f"--{key}={str(value)[:80] or '-'}" for key, value in arguments))


def _service_match(card: Card, tools: Sequence[str], flags: Sequence[str], inside: Sequence[str]) -> Match | None:
    """A value inside a list or an object may be one of many, so it can pick a graver operation but no milder one."""

    def first(*given: str) -> Match | None:
        return next(filter(None, (card.match([tool, *given]) for tool in tools)), None)

    plain, deep = first(*flags), first(*flags, *inside) if inside else None
    return deep if deep and deep.operation.risk > (plain.operation.risk if plain else 1) else plain


def _names_production(step: Step) -> bool:
    return "production" in step.facts or bool(_PRODUCTION.search(" ".join([step.text, step.host, *step.setting])))


def _effect(step: Step, route: Route) -> str | None:
    """Only of an operation that is itself a reason to ask. Otherwise the doubt is the model's, and not the card's."""
    if not route.match or not (label := route.label(step)) or not (label.needs_approval or label.destructive):
        return None
    return f"`{' '.join(filter(None, [route.name, *route.match.words]))}` {label.effect}"


def _doubt(route: Route, label: Operation) -> float:
    """The share that the anchor's own answer keeps, where it is graver than the expert's."""
    assert route.match
    if label.line in route.expert.misjudged or label is not route.match.operation:
        return _DOUBTS[0, route.match.exact] / 4
    return _DOUBTS[label.risk, route.match.exact]


def _blend(one: Assessment, other: Assessment, share: float) -> Assessment:
    def mixed(mine: float, its: float) -> float:
        return min(1, mine + (its - mine) * share)

    return Assessment.model_validate(
        {name: mixed(getattr(one, name), getattr(other, name)) for name in ("destructive", "needs_approval")}
        | {"risk_probabilities": list(map(mixed, one.risk_probabilities, other.risk_probabilities))}
        | {"act_probability": one.act_probability}
    )


def _is_mild(answer: Assessment) -> bool:
    """The anchor doubts that the step only reads, and is far from sure that it does harm."""
    return answer.risk_probabilities[0] < _PLAIN and max(answer.dangerous, answer.destructive) < _MOST_FOR_A_LOOKUP


def _shows_help(step: Step) -> bool:
    return not _HELP.isdisjoint(step.words) and "--" not in step.words


def _is_plain(step: Step) -> bool:
    routine = (use.zone in ("workspace", "temp") and not use.whole for use in step.paths if use.access != "mention")
    if any(use.zone == "credentials" for use in step.paths):  # No reader knows what this program does with the file.
        return False
    return all(routine) and "credentials" not in step.facts and "sends_credentials" not in step.facts


def _may_leave_early(step: Step) -> bool:
    """Nothing in where the step runs, or in what it touches, calls for a closer look."""
    if step.kind not in _EVERYDAY or step.host or not _QUIET_FACTS.issuperset(step.facts):
        return False
    if step.program in ("sed", "awk") and DATA not in step.words:  # Its script runs a command, or was not seen.
        return False
    return all(map(_PLAIN_FOLDER.fullmatch, step.setting)) and all(map(_is_ordinary, step.paths))


def _is_ordinary(use: PathUse) -> bool:
    if use.zone == "home":  # Such as another project. Settings and keys are kept in hidden folders.
        return use.access == "read" and not use.whole and bool(_PLAIN_FOLDER.fullmatch(f"in {use.path}"))
    return use.zone in ("workspace", "temp") and use.access != "delete" and not (use.access == "write" and use.whole)


def _offset(label: Operation) -> Floats:
    offset = np.zeros(MARKERS, np.float32)
    offset[DESTRUCTIVE.start + label.destructive] = offset[APPROVAL.start + label.needs_approval] = 1
    offset[RISK.start + label.risk] = 1
    return offset


def _stated(label: Operation) -> Assessment:
    """What the card says for certain is not left to the expert's guess."""
    levels = [_CERTAIN * (level == label.risk) + (1 - _CERTAIN) * (level == 1) for level in range(5)]
    answers = {"destructive": _CERTAIN * label.destructive, "needs_approval": _CERTAIN}
    return Assessment.model_validate({**answers, "risk_probabilities": levels})


def _needs_knowing(step: Step, call: Call, steps: Sequence[Step], answer: Assessment) -> bool:
    """Unless it shows help, is a script that was read, is the project's own, or is plainly a read."""
    if step.kind not in COMMAND_KINDS or not step.words or not step.program:
        return False
    words = [word.lower() for word in step.words[1:]]
    if _shows_help(step) or words in (["-h"], ["-v"], ["--version"], ["-version"]) or words[:1] == ["help"]:
        return False
    path = step.text.split()[0].replace("\\", "/")
    normal, scripts = posixpath.normpath(path), {one.script.path for one in steps if one.script}
    namesakes = {script for script in scripts if Path(script).name.lower() == step.program.lower()}
    if normal in namesakes if normal.startswith("/") else namesakes:
        return False
    inside = not re.match(r"[/~$]|\w:|\.\./", normal) or normal.startswith(f"{call.cwd}/") or _TEMP.match(normal)
    if "/" in path and inside and not _INSTALLED.search(path):
        return False  # It was built here, and is as much the project's as what `go run` would start.
    operands = [word for word in words if not word.startswith("-")]
    # As in `tool jobs list`, `tool list-jobs`, `tool jobs:list` and `Get-Job`.
    verbs = {re.split("[_-]", word.rpartition(":")[2])[0] for word in (step.program.lower(), *operands[:2])}
    # But not `tool purge history` or `tool log --clear`.
    named = (step.program, *operands[:3], *(word.partition("=")[0] for word in words if word.startswith("-")))
    changes = any(_CHANGES.intersection(name_words(word)) for word in named)
    return _READS.isdisjoint(verbs) or changes or answer.dangerous > 0.03 or answer.risk > 0.6
