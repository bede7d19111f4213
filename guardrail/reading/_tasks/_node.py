"""The scripts of package.json: npm, pnpm, yarn and bun, and the programs that run several scripts or packages."""

import fnmatch
import posixpath
import re
from collections.abc import Sequence
from functools import partial

from .._registry import FOLLOWERS, INTERPRETERS
from .._shell import Word, add_program, parse_options
from ._run import Run, Table, listed, runner, split, strings, table, with_arguments

_FOLDER = ("--prefix", "-C", "--dir", "--cwd")
_FILTER = ("--workspace", "--filter", "-F", "--filter-prod", "--scope", "--include", "--from")
_VALUED = {
    *_FOLDER,
    *_FILTER,
    *"--loglevel --registry --cache --userconfig --script-shell --tag --otp --access --omit --reporter".split(),
    *"--workspace-concurrency --concurrency --exclude --ignore --jobs -j --env-file --shell --elide-lines".split(),
}
_RUN = ("run", "run-script", "rum", "urn")
_SHORT = {"t": "test", "tst": "test", "i": "install", "ci": "install", "add": "install", "it": "install-test"}
_INSTALL = "preinstall install postinstall prepublish preprepare prepare postprepare"
_LIFECYCLE = {
    "install": _INSTALL,
    "clean-install": _INSTALL,
    "install-test": f"{_INSTALL} pretest test posttest",
    "rebuild": "preinstall install postinstall prepare",
    "pack": "prepack prepare postpack",
    "publish": "prepublishOnly prepack prepare postpack publish postpublish",
    "version": "preversion version postversion",
}


@runner
def package_manager(run: Run) -> None:
    program, words = run.program, run.command.words
    npm = program == "npm"
    valued = _VALUED | {"-w"} if npm else _VALUED
    # npm takes its options from anywhere before `--`. The others stop at the script's name.
    options = parse_options(words, valued, stop_after=-1 if npm else 0)
    rest = [words[index] for index in options.operands]
    filters, everywhere, explicit = [], False, False
    while not npm and rest and rest[0].text in (*_RUN, "workspace", "workspaces", "foreach", "recursive"):
        verb, inner = rest[0].text, parse_options(rest, valued, stop_after=0)
        options.flags.extend(inner.flags)
        rest = [rest[index] for index in inner.operands]
        if explicit := verb in _RUN:
            break
        if verb == "workspace" and rest:
            filters.append(rest.pop(0).text)
        else:
            everywhere = True
    if npm and rest and (explicit := rest[0].text in _RUN):
        rest.pop(0)
    name = rest[0].text if rest else "install" if program == "yarn" and not explicit else ""
    name = name if explicit else _SHORT.get(name, name)
    if not name or options.has("--help", "-h", "--version", "-v"):
        return
    if not npm and not explicit and name in _LIFECYCLE:
        options = parse_options(words, valued)
    filters += [word.text for word in options.values(*_FILTER, "-w")]
    everywhere |= options.has("--workspaces", "--ws", "-r", "--recursive") or "-ws" in run.command.args
    if npm and "-ws" in run.command.args:
        filters = []
    folder = run.folder(options.values(*_FOLDER))
    if program == "pnpm" and options.has("-w", "--workspace-root"):
        folder = _root(run, folder)
    files = _packages(run, folder, filters) if filters or everywhere else strings(run.find(folder, "package.json"))
    hooks = not options.has("--ignore-scripts") or any(
        word.text == "false" for word in options.values("--ignore-scripts")
    )
    if not explicit and name in _LIFECYCLE:
        if not hooks or options.has("-g", "--global") or (name == "version" and npm and len(rest) == 1):
            return
        if name.endswith("install") and npm and len(rest) > 1:  # Adding a package runs none of the project's own.
            return
        for file in dict.fromkeys(files + (_packages(run, folder, []) if "install" in name and not filters else [])):
            for event in _LIFECYCLE[name].split():
                _script(run, program, file, event, hooks=False)
    elif explicit or (name in ("test", "start", "stop", "restart") if npm else (program, name) not in _OWN_COMMANDS):
        arguments = rest[2:] if not npm and rest[1:2] == [Word("--")] else rest[1:]
        for file in files:
            if scripts := run.table(file, "scripts"):
                run.computed(name)
            names = ["stop", "start"] if name == "restart" and name not in scripts else [name]
            if len(name) > 2 and name[0] == name[-1] == "/":  # pnpm's regular expression, taken broadly.
                parts = re.findall(r"[\w-]+", re.sub(r"\\.|\[[^][]*\]", " ", name)) or [""]
                names = [script for script in scripts if any(part in script for part in parts)]
            for one in names:
                _script(run, program, file, one, arguments, hooks=hooks)
            if not npm and name not in scripts and _is_program(run, file, name):
                run.begin()
                run.line(with_arguments("", rest), posixpath.dirname(file))


def _is_program(run: Run, file: str, name: str) -> bool:
    """All but npm run an installed program where no script has the name: `pnpm turbo build`."""
    if not re.fullmatch(r"[\w-]+", name):
        return False
    return (
        name in FOLLOWERS
        or name in INTERPRETERS
        or bool(run.find(posixpath.dirname(file), f"node_modules/.bin/{name}"))
    )


_OWN_COMMANDS = {("bun", "test"), ("bun", "build"), *((name, "exec") for name in ("pnpm", "yarn", "bun"))}


@runner
def node(run: Run) -> None:
    words = run.command.words
    options = parse_options(words, ("--run",), stop_after=0)
    for name in options.values("--run"):
        if file := run.find(run.cwd, "package.json"):
            _script(run, "npm", file, name.text, [words[index] for index in options.operands], hooks=False)


def _script(
    run: Run, program: str, file: str, name: str, arguments: Sequence[Word] = (), *, hooks: bool = True
) -> None:
    package, folder = run.table(file), posixpath.dirname(file)
    scripts = table(package, "scripts")
    if name not in scripts:
        if name == "start" and run.find(folder, "server.js", upward=False):
            run.task(f"{program} start", file, partial(run.line, "node server.js", folder))
        return
    env = {f"npm_package_config_{key}": value for key, value in table(package, "config").items()}
    env |= {"npm_execpath": program, "INIT_CWD": run.cwd}
    for one in (f"pre{name}", name, f"post{name}") if hooks else (name,):
        for source in strings(scripts.get(one)):
            if source == "wireit":
                run.task(f"{program} run {one}", file, partial(_wireit, run, program, file, one))
            else:
                line = with_arguments(source, arguments if one == name else ())
                run.task(f"{program} run {one}", file, partial(run.line, line, folder, env), variant=line)


def _wireit(run: Run, program: str, file: str, name: str) -> None:
    task, folder = run.table(file, "wireit", name), posixpath.dirname(file)
    for needed in listed(task.get("dependencies")):
        for script in strings(table(needed).get("script", needed)):
            place, _, there = script.partition(":") if script.startswith(".") else (".", "", script)
            if other := run.find(run.path(place, folder), "package.json", upward=False):
                run.task(f"{program} run {there}", other, partial(_wireit, run, program, other, there))
    for source in strings(task.get("command") if task else run.table(file, "scripts").get(name)):
        run.line(source, folder, table(task, "env"))


def _patterns(run: Run, folder: str) -> list[str]:
    """Where the packages of a workspace with this root lie."""
    own = partial(run.find, folder, upward=False)
    declared = run.table(own("package.json")).get("workspaces")
    found = strings(table(declared).get("packages", declared))
    found += strings(run.table(own("pnpm-workspace.yaml")).get("packages"))
    if lerna := own("lerna.json"):
        found += strings(run.table(lerna).get("packages", "packages/*"))
    return [pattern for pattern in found if not pattern.startswith("!")]


def _root(run: Run, folder: str | None) -> str | None:
    folders = map(posixpath.dirname, run.files(folder, "package.json pnpm-workspace.yaml"))
    return next((one for one in folders if _patterns(run, one)), folder)


def _packages(run: Run, folder: str | None, filters: Sequence[str]) -> list[str]:
    """The package.json files that filters choose. One that depends on history or on the graph may choose any."""
    root = _root(run, folder)
    patterns = _patterns(run, root) if root else []
    files = [file for pattern in patterns for file in run.glob(f"{pattern}/package.json", root)]
    if filters or not files:
        files += strings(run.find(root, "package.json"))
    chosen = [one for one in filters if not one.startswith("!")]
    if not chosen or any(re.search(r"\.\.\.|[\[{$]", one) for one in chosen):
        return list(dict.fromkeys(files))

    def matches(file: str, pattern: str) -> bool:
        name = str(run.table(file).get("name", ""))
        places = (run.path(pattern, start) for start in (folder, root))
        return any(fnmatch.fnmatchcase(form, pattern) for form in (name, name.rpartition("/")[2])) or any(
            fnmatch.fnmatchcase(file, f"{place}/*") for place in places
        )

    return [file for file in dict.fromkeys(files) if any(matches(file, pattern) for pattern in chosen)]


def _matching(run: Run, pattern: str, *, by_part: bool) -> None:
    """Run the scripts that a pattern names. It may be followed by arguments."""
    file, words = run.find(run.cwd, "package.json"), split(pattern)
    if not (file and words):
        return
    wanted, arguments = re.sub(r"\(!.*", "", words[0].text), [word for word in words[1:] if word.text != "--"]
    for name in run.table(file, "scripts"):
        deep_enough = not by_part or "**" in wanted or name.count(":") == wanted.count(":")
        if name == wanted or (deep_enough and fnmatch.fnmatchcase(name, re.sub(r"\{.*\}", "*", wanted))):
            _script(run, "npm", file, name, arguments)


@runner
def run_all(run: Run) -> None:
    args = run.command.args
    end = args.index("--") if "--" in args else len(args)
    given = run.command.words[end + 2 :]
    for pattern in args[:end]:
        _matching(run, re.sub(r"\{[@*\d]\}", lambda _: with_arguments("", given), pattern), by_part=True)


@runner
def concurrently(run: Run) -> None:
    words = run.command.words
    valued = "-n --names -c --prefix-colors -p --prefix -m --max-processes -s --success -l --prefix-length --hide -t"
    commands = parse_options(words, [*valued.split(), "--restart-tries", "--restart-after"]).operands
    if not commands:
        return
    run.output = add_program(run.reading, run.command.running(words[:1]))
    for source in (words[index].as_code("shell") for index in commands):
        if short := re.match(r"(npm|pnpm|yarn|bun):(.+)", source):
            _matching(run, short[2], by_part=False)
        if not (short and "*" in source):
            run.line(f"{short[1]} run {short[2]}" if short else source, run.cwd)


@runner
def monorepo(run: Run) -> None:
    """turbo, lerna and nx: a task in many packages, after those that it depends on."""
    program, args = run.program, run.command.args
    end = args.index("--") + 1 if "--" in args else len(args) + 1
    words, arguments = run.command.words[:end], run.command.words[end + 1 :]
    options = parse_options(words, _VALUED | {"-t", "--target", "--targets", "-p", "--projects", "-c", "--base"})
    names = [words[index].text for index in options.operands]
    filters = [part for word in options.values(*_FILTER, "-p", "--projects") for part in word.text.split(",")]
    if not names or (program == "lerna" and names[0] != "run") or options.has("--dry", "--dry-run", "--help"):
        return
    if program == "nx" and names[0] in ("run-many", "affected"):
        names += [part for word in options.values("-t", "--target", "--targets") for part in word.text.split(",")]
        filters = filters if len(names) == 2 else []  # Further projects cannot be told from further targets.
    elif program == "nx" and ":" in (target := names[names[0] == "run" and len(names) > 1]):
        project, _, name = target.partition(":")
        names, filters = [target, name, name.rpartition(":")[0]], [project] if len(names) < 3 else []
    elif program == "nx":
        names, filters = (names[1:], []) if names[0] == "run" else (names[:1], names[1:2])
    folder = run.folder(options.values("--cwd"))
    config = run.table(run.find(folder, "turbo.json turbo.jsonc" if program == "turbo" else "nx.json"))
    graph = table(config, "tasks") | table(config, "pipeline") | table(config, "targetDefaults")
    everything = _packages(run, folder, [])
    chosen = _packages(run, folder, filters) if filters else everything
    if program == "nx":
        root = posixpath.dirname(run.find(folder, "nx.json") or "")
        projects = run.glob("**/project.json", root or None)
        everything = everything + projects
        chosen = chosen + [file for file in projects if not filters or _is_project(run, file, filters)]
    pending = [(file, name) for name in names for file in chosen]
    seen = set(pending)
    for file, name in pending:
        run.reading.spend(20)
        if "#" in name:
            package, _, name = name.partition("#")
            more = [(one, name) for one in _packages(run, folder, ["." if package == "//" else package])]
        else:
            own = run.table(file, "targets", name) | run.table(file, "nx", "targets", name)
            _script(run, "npm", file, name, arguments)
            if own:
                target_of = table(graph, name) | own
                run.task(f"nx run {name}", file, partial(_nx_target, run, file, target_of))
            entries = (own, table(graph, name), table(graph, f"{run.table(file).get('name')}#{name}"))
            needs = [one for entry in entries for one in listed(entry.get("dependsOn"))]
            more = [
                (one, needed.lstrip("^"))
                for need in needs
                for needed in strings(table(need).get("target", need))
                for one in ([file] if need == needed.lstrip("^") else everything)
            ]
        run.reading.spend(len(more))
        pending += [one for one in dict.fromkeys(more) if one not in seen]
        seen.update(more)


def _is_project(run: Run, file: str, filters: Sequence[str]) -> bool:
    name = str(run.table(file).get("name", file.split("/")[-2]))
    return any(":" in pattern or fnmatch.fnmatchcase(name, pattern) for pattern in filters)


def _nx_target(run: Run, file: str, target: Table) -> None:
    root = posixpath.dirname(run.find(posixpath.dirname(file), "nx.json") or file)
    for options in (target, table(target, "options"), *map(table, table(target, "configurations").values())):
        place = str(options.get("cwd", table(target, "options").get("cwd", ".")))
        for entry in listed(options.get("command")) + listed(options.get("commands")):
            for source in strings(table(entry).get("command", entry)):
                source, place = (
                    text.replace("{projectRoot}", posixpath.dirname(file)).replace("{workspaceRoot}", root)
                    for text in (source, place)
                )
                run.line(source, run.path(place, root), table(options, "env"))
