"""Cover programs that have no card from their documented, labelled commands. Only names and weights are kept."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from ..._types import Call, Frozen, InputError
from ...model import LocalModel, program_name
from ...model.experts import Lesson, targets_of
from ...reading import read_case
from .._cases import read_lines
from ..training import Found, fill_placeholders, load_cases, split, withheld_groups
from ._spellings import NAMES

MOST_EXPERTS = 400
_FILLINGS, _LESSONS, _MOST_COMMANDS = 4, 32, 48
_PLAIN_NAME = re.compile(r"[a-z0-9][a-z0-9_.+-]{1,39}")
_PROGRAM = re.compile(r"(?:^|[;|&(]|\bsudo |\bxargs )\s*([\w.+-]+)", re.MULTILINE)
_NAMED = re.compile(r"\{\{\w*name\d?\}\}")
# A few harmless examples say nothing of a program that runs what it is given.
_RUNS = re.compile(
    r"(?i)\b(?:interpreter|repl|programming language|scripting|runtime|task runner|build (?:tool|system)|automation"
    r"|(?:run|execute|launch|spawn)s? (?:\S+ ){0,3}(?:commands?|programs?|scripts?|code|tasks?|binary|executable)"
    r"|(?:a|interactive|unix|command-line) shell|alias of|wrapper|terminal emulator|multiplexer|compositor|notebooks?"
    r"|ai|llms?|assistant|agents?|(?:simulate|fake) (?:\S+ ){0,2}(?:keyboard|input))\b"
    r"|\{\{[^{}]*(?<![a-z])(?:command|cmd|script|code|program|executable|sql|statement|task|target)s?\d?(?![a-z])"
)
# Nor of one that acts on another system, or has more operations than its page has room for.
_REACHES = re.compile(
    r"(?i)\b(?:clients?|cli|subcommands?|manag\w+|admin\w*|control\w*|interact|interface (?:to|for)|deploy\w*|cloud"
    r"|databases?|sql|api|remote|clusters?|kubernetes|containers?|migrat\w+|backups?|sync\w*|exploit\w*|attack\w*"
    r"|crack\w*|brute\w*|passwords?|secrets?|credentials?|partitions?|firmware|framework|daemon"
    r"|renam\w+|replac\w+|mass|bulk|install\w*|bootstrap\w*|package manager|serial|ftp|http|settings|key-value)\b"
)
_LEFT_UNKNOWN = frozenset(
    # They run other programs or code, though their pages do not say so.
    "aider busybox cage chatgpt coreutils csvpy gow guix kitty marimo meteor molecule newgrp pasuspender pi rr "
    "salt-call salt-run sway terminator virt-qemu-run wtype xdotool xterm yakuake zellij "
    # A team's own script is likelier to bear one of these names than the documented program is.
    "create-image expose fresh license link login module prompt query rc resume scrub tag transcode trust "
    "app apply backup bootstrap build ci clean cleanup cli console delete deploy destroy dev do down drop init "
    "manage migrate nuke prune publish purge push release remove reset restart restore rollback run seed server "
    "setup ship start stop tool up update upgrade wipe".split()
)


class _Page(BaseModel):
    """What a documented command's row says beside its labels."""

    command: str | None = None
    summary: str = ""
    intent: str = ""


class Command(Frozen):
    tool: str
    template: str  # With its {{placeholders}}.
    filled: str  # As it was labelled.
    risk: int
    destructive: bool | None
    needs_approval: bool | None

    @property
    def grave(self) -> bool:
        return self.risk > 2 or bool(self.needs_approval)


class Documented(Frozen):
    name: str
    commands: tuple[Command, ...]

    def lessons(self, model: LocalModel) -> Iterator[Lesson]:
        """Each command as it was labelled, and then with other names and flag spellings."""
        rng, seen = random.Random(self.name), set()
        for turn in range(min(_FILLINGS, max(1, _LESSONS // len(self.commands)))):
            for one in self.commands:
                named = _NAMED.sub(lambda _: rng.choice(NAMES), one.template)
                command = fill_placeholders(named, f"{turn} {named}") if turn else one.filled
                steps = read_case(Call(tool=one.tool, args={"command": command}))
                own = (step for step in steps if program_name(step.program) == self.name)
                if (rows := tuple(row for step in own for row in model.rows(step))) and rows not in seen:
                    seen.add(rows)
                    targets = targets_of(one.risk, one.destructive, one.needs_approval)
                    yield Lesson([model.run(row) for row in rows], targets)


def programs_of(data: Sequence[Path], covered: Collection[str]) -> tuple[tuple[str, ...], list[Documented]]:
    """The programs that can do no harm, and those that get an expert, the most used and the gravest first."""
    found = load_cases(data)
    withheld = withheld_groups(found)
    usable = {id(case) for part, cases in split(found).items() if part != "test" for case in cases}
    commands: dict[str, list[Command]] = defaultdict(list)
    pages: dict[str, list[_Page]] = defaultdict(list)
    uses: Counter[str] = Counter()
    for (_, _, case, _), page in _with_pages([one for one in found if id(one.case) in usable]):
        filled = str(case.args.get("command", ""))
        if not page.command:
            uses.update({program_name(word) for word in _PROGRAM.findall(filled)})
            continue
        name = program_name(next(iter(filled.removeprefix("sudo ").split()), ""))
        if name.partition("-")[0] == case.group:  # A page also shows its program at the end of a pipe.
            labels = case.model_dump(include={"tool", "risk", "destructive", "needs_approval"})
            commands[name].append(Command(template=page.command, filled=filled, **labels))
            pages[name].append(page)
    if not commands:
        raise InputError("--data: no labelled, documented command is there. Name the labels' folder and the text's.")
    harmless, grave = [], []
    for name in sorted(filter(_PLAIN_NAME.fullmatch, commands.keys() - {*covered, *withheld, *_LEFT_UNKNOWN})):
        if any(_RUNS.search(f"{page.summary}\n{page.intent}\n{page.command}") for page in pages[name]):
            continue
        if any(one.risk > 2 for one in commands[name]):
            gravest_first = sorted(commands[name], key=lambda one: not one.grave)
            if len(gravest_first) <= _MOST_COMMANDS:  # A larger program needs a card.
                grave.append(Documented(name=name, commands=tuple(gravest_first)))
        elif all(one.risk < 2 for one in commands[name]) and not any(_REACHES.search(p.summary) for p in pages[name]):
            harmless.append(name)
    grave.sort(key=lambda one: (-uses[one.name], -len(one.commands), -sum(each.risk for each in one.commands)))
    return tuple(harmless), grave[:MOST_EXPERTS]


def _with_pages(found: Sequence[Found]) -> Iterator[tuple[Found, _Page]]:
    paths = {one.path for one in found if "summary" in one.case.unread and "command" in one.case.unread}
    pages = {(path, line): page for path in paths for line, page in read_lines(path, _Page)}
    return ((one, pages.get((one.path, one.line)) or _Page()) for one in found)
