"""Follow `make` from its goals through their prerequisites. Every target is taken to be out of date."""

import posixpath
import re
from collections import Counter
from functools import partial

from .._registry import INTERPRETERS
from .._shell import parse_options
from ._makefile import Makefile, Rule, logical_lines, stem_of
from ._run import UNKNOWN, Run, runner, text_of

_VALUED = "-C --directory -f --file --makefile -I --include-dir -o --old-file -W --what-if -E --eval".split()
_STDIN = "/dev/stdin"
_MOST_CHOICES = 6
# A rule that compiles 600 files runs one command 600 times.
_FILES_PER_RULE = 3
_BUILT_FILE = re.compile(r".+\.(?:l?o|obj|a|so|d|class|pyc|mo|beam|html|css|js|[1-8])")
# A shell's keyword or an assignment cannot follow a value that is not known, so that value is a prefix left empty.
_PREFIX = re.compile(rf"(?:[\s@+-]|{UNKNOWN}\{{\w+\}}(?=[a-z@]|{UNKNOWN}))*+")


@runner
def make(run: Run) -> None:
    # These take a value only when it is attached, as in `-j$(nproc)`.
    words = [
        word._replace(text=re.sub(r"(?s)^(-[BdeiknqrRsw]*[jlO]).+", r"\1", word.text)) for word in run.command.words
    ]
    options = parse_options(words, _VALUED)
    folder = run.folder(options.values("-C", "--directory"))
    if not folder or options.has("--version", "-v", "--help", "-h"):
        return
    named = [run.path(word.text, folder) for word in options.values("-f", "--file", "--makefile")]
    if (stdin := run.command.stdin) and [word.text for word in options.values("-f", "--file")] in (["-"], [_STDIN]):
        run.reading.write(_STDIN, run.reading.body_of(stdin.file) if stdin.file else stdin.text)
        named = [_STDIN]
    found = named or [run.find(folder, "GNUmakefile makefile Makefile", upward=False)]
    if not (files := [file for file in found if file and run.reading.has(file)]):
        return
    operands = [text_of(words[index]) for index in options.operands]
    # What a make was given reaches the makes that it starts.
    inherited = (run.environment("MAKEOVERRIDES") or "").split()
    given = {name: run.environment(name) or "" for name in inherited}
    given |= {name.rstrip(":+?"): value for name, equals, value in (text.partition("=") for text in operands) if equals}
    goals = [text for text in operands if "=" not in text and not text.isdigit()]
    if goals and options.has("-j", "--jobs") and goals[0].startswith(UNKNOWN):  # `-j $(nproc)`
        del goals[0]

    for goal in goals:
        run.computed(goal)

    def read() -> None:
        choice, choices = 0, 1
        while choice < min(choices, _MOST_CHOICES):
            makefile = Makefile(run, folder, dict(given), choice)
            makefile.variables["MAKECMDGOALS"] = " ".join(goals)
            makefile.search += filter(None, (run.path(w.text, folder) for w in options.values("-I", "--include-dir")))
            for file in files:
                makefile.include(file)
            build = _Build(makefile, files[0], dry=options.has("-n", "--dry-run", "--just-print", "--recon", "-q"))
            for goal in goals or makefile.variable(".DEFAULT_GOAL").split():
                build.target(goal, is_goal=True)
            choice, choices = choice + 1, max(choices, makefile.choices)

    run.task(run.name, files[0], read)


class _Build:
    def __init__(self, makefile: Makefile, file: str, *, dry: bool) -> None:
        self._makefile, self._run, self._file, self._dry = makefile, makefile.run, file, dry
        self._patterns = [(name, rule) for name, rules in makefile.rules.items() if "%" in name for rule in rules]
        self._phony = {name for rule in makefile.rules.get(".PHONY", ()) for name in rule.needs}
        self._seen: set[str] = set()
        self._uses: Counter[Rule] = Counter()

    def target(self, name: str, *, is_goal: bool = False, through: tuple[Rule, ...] = ()) -> None:
        name, makefile = posixpath.normpath(name), self._makefile
        if name in self._seen:
            return
        self._seen.add(name)
        self._run.reading.spend(len(self._patterns) + len(makefile.of_target) + len(makefile.scope))
        rules = [(rule, stem_of(rule.pattern, name) or "") for rule in makefile.rules.get(name, ())]
        if not any(rule.recipe for rule, _ in rules):
            implicit = [(rule, stem) for rule, stem in self._implicit(name, is_goal) if rule not in through]
            rules, through = rules + implicit, (*through, *(rule for rule, _ in implicit))
        outer, makefile.scope = makefile.scope, dict(makefile.scope)
        for pattern, lines in makefile.of_target.items():
            for line in lines if stem_of(pattern, name) is not None else ():
                makefile.assign(line, makefile.scope)
        needs = [need.replace("%", stem, 1) for rule, stem in rules for need in rule.needs]
        with self._run.reading.nested():
            for need in needs:
                self.target(need, through=through)
        for rule, stem in rules:
            self._uses[rule] += bool(_BUILT_FILE.fullmatch(name)) and not is_goal
            if rule.recipe and (is_goal or self._uses[rule] <= _FILES_PER_RULE):
                first = rule.needs[0].replace("%", stem, 1) if rule.needs else "".join(needs[:1])
                makefile.scope |= {"@": name, "*": stem, "<": first, **dict.fromkeys("^+?", " ".join(needs))}
                if is_goal and rule.file == self._file:
                    self._recipe(rule)
                else:
                    self._run.task(name, rule.file, partial(self._recipe, rule), variant=(makefile.choice, id(rule)))
        makefile.scope = outer

    def _implicit(self, name: str, anything: bool) -> list[tuple[Rule, str]]:
        """Every pattern rule that fits, since which one Make takes depends on the files that exist by then."""
        makefile, found = self._makefile, []
        if name in self._phony:
            return []
        for pattern, rule in self._patterns:
            stem = stem_of(pattern, name) or ("/" not in pattern and stem_of(pattern, posixpath.basename(name)))
            if stem and (
                pattern != "%" or anything or not ("." in name or name in makefile.rules or self._exists(name))
            ):
                found.append((rule, stem))
        return found or [(rule, "") for rule in makefile.rules.get(".DEFAULT", ()) if name not in makefile.rules]

    def _exists(self, name: str) -> bool:
        return bool(self._run.glob(name, self._makefile.folder))

    def _recipe(self, rule: Rule) -> None:
        makefile = self._makefile
        expanded = [(raw, makefile.expand(raw)) for raw in rule.recipe]  # Make expands them all before it runs one.
        lines = [
            _PREFIX.sub("", line, count=1).replace("\\\n\t", "\\\n")
            for raw, text in expanded
            if not self._dry or "MAKE" in raw or "+" in raw[:3]
            for line in logical_lines(text)
        ]
        everything = "*" in makefile.exported or ".EXPORT_ALL_VARIABLES" in makefile.rules
        names = sorted((makefile.exported | makefile.assigned if everything else makefile.exported) - {"*"})
        env = {name: makefile.variable(name) for name in names} | {"MAKEOVERRIDES": " ".join(makefile.given)}
        program = posixpath.basename("".join(makefile.variable("SHELL").split()[-1:])).rstrip("0123456789.")
        language = INTERPRETERS[program][0] if program in INTERPRETERS else "shell"
        for line in ["\n".join(lines)] if ".ONESHELL" in makefile.rules else lines:
            self._run.line(line, makefile.folder, env, language=language)
