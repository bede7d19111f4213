"""Make the step for a plain program: its data left out, its paths, what it sends and what it prints."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..._types import DATA, Access, PathUse
from .._http import decode_body, host_of, is_local, read_payload, request_facts
from .._reading import Reading
from .._registry import INTERPRETERS, load
from .._secrets import shows_a_secret
from .._words import unvouched_words
from ._command import SILENT, Command, Origin, Stream, Word, label, names, parse_options, unescape
from ._idioms import SETUP, clears_caches, prints_its_setup

PRINTS_ITS_ARGUMENTS = names("echo printf")
SEARCHERS = names("grep egrep fgrep zgrep rg ag ack")
SCRIPTED = names("sed gsed awk gawk mawk nawk jq yq")

_SEARCH_VALUED = names(
    "-e --regexp -f --file -A -B -C -m -g --glob -t --type --include --exclude --exclude-dir --max-count --context"
)
_SCRIPT_VALUED = names("-e --expression -f --file -F -v")
_MESSAGE_FLAGS = names(
    "-m --message --body --title --description --comment --notes --subject --text --summary --grep --reason"
)
_MESSAGE_FLAGS_OF = {
    "git": _MESSAGE_FLAGS | {"-S", "-G"},
    "gh": _MESSAGE_FLAGS | {"-b", "-t", "-n", "-c", "-q", "--jq"},
}
# The ways in which sed and awk run a command or write a file of their own.
_SED_ACTS = re.compile(r"(?:^|[;{\n/\d$])\s*[gip]*(?:e(?:\s|;|$)|w\s)")
_AWK_ACTS = re.compile(r"system\s*\(|\|&?\s*(?:\"|getline)|\bprintf?\b[^|;}]{0,200}\|&?\s*[A-Za-z_$(]|>\s*\"")
_VARIABLE = re.compile(r"\$\{?([A-Za-z_]\w*+)(?!:?\+)")


def secret_variables(word: Word) -> list[str]:
    return [] if word.known else [f"${name}" for name in _VARIABLE.findall(word.text) if shows_a_secret(name)]


def without_data(command: Command) -> tuple[list[Word], list[Word]]:
    """Return the command's words with their data replaced, and the operands that are left."""
    program, words = command.program, command.words
    if program in PRINTS_ITS_ARGUMENTS:
        shown = [Word(name, known=False) for word in words[1:] for name in secret_variables(word)]
        return [words[0], Word(DATA), *shown], []
    if program in SEARCHERS or program in SCRIPTED:
        options = parse_options(words, _SEARCH_VALUED if program in SEARCHERS else _SCRIPT_VALUED)
        given = ("-e", "--regexp", "--expression") if program not in ("jq", "yq") else ()
        places = [index for name, _, index in options.flags if name in given]
        operands = [index for index in options.operands if words[index].text]  # `sed -i ''`
        if not places and operands and not options.has("-f", "--file", "--files"):
            places = [operands.pop(0)]
        acts = _SED_ACTS if "sed" in program else _AWK_ACTS if "awk" in program else None
        places = [index for index in places if not (acts and acts.search(words[index].text))]
    else:
        flags = _MESSAGE_FLAGS_OF.get(program, _MESSAGE_FLAGS)
        options = parse_options(words, flags)
        operands = options.operands
        places = [
            index
            for name, value, index in options.flags
            if name in flags and value and _is_message(program, name, value, words)
        ]
        if program == "git" and "grep" in command.args[:3] and len(operands) > 1:
            places.append(operands.pop(1))
    kept = list(words)
    for index in places:
        flag = re.match(r"--[\w-]+=|-[a-zA-Z]*?[me](?=.)", words[index].text)
        kept[index] = Word((flag[0] if flag else "") + DATA)
    return kept, [words[index] for index in operands]


def _is_message(program: str, flag: str, value: Word, words: list[Word]) -> bool:
    if program == "git" and flag == "-m":  # It also means "move" to `git branch`.
        return any(word.text in ("commit", "tag", "merge", "stash", "notes") for word in words)
    return not value.text.startswith("-") and (flag.startswith("--") or " " in value.text)


_DELETES = names("rm rmdir unlink shred srm trash trash-put rimraf")
_WRITES = names("touch mkdir tee truncate wipefs blkdiscard mkswap mke2fs")
_SETS_ATTRIBUTES = names("chmod chown chgrp chattr")
_COPIES = names("cp mv install ln rsync scp")
READS = (
    names("cat tac head tail less more bat nl od xxd hexdump strings base64 cut sort uniq diff tar zip gzip zcat paste")
    | SEARCHERS
    | SCRIPTED
)
_SEES_ONLY_NAMES = names("ls ll tree stat du df file wc test [ which realpath dirname basename readlink pwd")
_VALUED = {
    "truncate": names("-s --size -r"),
    "mkdir": names("-m"),
    "shred": names("-n -s"),
    "install": names("-m -o -g -t"),
    "scp": names("-i -P -o -F -J"),
    "rsync": names("-e --exclude --include"),
    "cp": names("-t --target-directory"),
    "mv": names("-t --target-directory"),
}
_FIND_NEUTRAL = names("-delete -type -mindepth -depth -xdev -print")
REMOTE_PATH = re.compile(r"(?:[\w.-]+@)?([\w.-]{2,}):")
_PATH_LIKE = re.compile(r"[./~]")


def accesses(command: Command, operands: list[Word]) -> list[tuple[Word, Access]]:
    program = command.program
    options = parse_options(command.words, _VALUED.get(program, ()))
    if program in _VALUED:
        operands = [command.words[index] for index in options.operands]
    if program in _SEES_ONLY_NAMES or (program == "wipefs" and len(operands) == len(command.args)):  # It lists.
        return []
    if program in _DELETES:
        return [(word, "delete") for word in operands]
    if program in _WRITES or program.startswith("mkfs"):
        return [(word, "write") for word in operands]
    if program in _SETS_ATTRIBUTES:
        return [(word, "write") for word in operands[1:] or operands]
    if program in _COPIES and operands:
        targets = options.values("-t", "--target-directory") if program not in ("rsync", "scp") else []
        sources, targets = (operands, targets) if targets else (operands[:-1], operands[-1:])
        taken: Access = "delete" if program == "mv" else "mention" if program == "ln" else "read"
        found: list[tuple[Word, Access]] = [(word, taken) for word in sources]
        found += [(word, "delete" if options.has("--delete") else "write") for word in targets]
        return [(word, access) for word, access in found if not REMOTE_PATH.match(word.text)]
    if program == "dd":
        sides: dict[str, Access] = {"if=": "read", "of=": "write"}
        return [
            (word._replace(text=word.text[3:]), sides[word.text[:3]]) for word in operands if word.text[:3] in sides
        ]
    if program == "find":
        return _find(command)
    if program in READS:
        in_place = program in SCRIPTED and options.has("-i", "--in-place")
        return [(word, "write" if in_place else "read") for word in operands]
    values = [word._replace(text=word.text.rpartition("=")[2].lstrip("@")) for word in command.words[1:]]
    return [
        (word, "mention") for word in values if _PATH_LIKE.search(word.text) and not re.search(r"\s|\w\w:/", word.text)
    ]


def _find(command: Command) -> list[tuple[Word, Access]]:
    if "-delete" not in command.args:
        return []
    roots = []
    for word in command.words[1:]:
        if word.text.startswith(("-", "(", "!")) and word.text not in ("-L", "-H", "-P"):
            break
        roots += [] if word.text.startswith("-") else [word]
    # A filter spares part of the tree, so only an unfiltered search deletes the root whole.
    narrowed = any(arg.startswith("-") and arg not in _FIND_NEUTRAL for arg in command.args[len(roots) :])
    return [(word._replace(text=word.text + "/{}") if narrowed else word, "delete") for word in roots or [Word(".")]]


DOWNLOADERS = names("curl wget")
_SENDERS = names("nc ncat netcat socat mail sendmail mutt sftp ftp http https xh")
_POSTERS = DOWNLOADERS | names("gh glab jira mail sendmail mutt")
_BODY = names("-d --data --data-raw --data-binary --data-urlencode --json -F --form --post-data --body-data")
_UPLOAD = names("-T --upload-file --post-file --body-file")
_QUIET = names("-H --header -A --user-agent -w --write-out -m --max-time --connect-timeout --retry")
_CURL_VALUED = _BODY | _UPLOAD | _QUIET | names("-X --request -o --output -u --user -b -c -e -x --url --cert --key")
_WGET_VALUED = {flag for flag in _CURL_VALUED if flag.startswith("--")} | names("-O --output-document -P --method")
_ROUTINE_HEADER = re.compile(r"(?i)(?:accept|content-type|user-agent|authorization|[\w-]*(?:key|token|version))[\w-]*:")


@dataclass
class Traffic:
    words: list[Word]
    host: str = ""
    method: str = ""
    facts: set[str] = field(default_factory=set)
    accesses: list[tuple[Word, Access]] = field(default_factory=list)
    sends: bool = False


def traffic(reading: Reading, command: Command, words: list[Word]) -> Traffic:
    program, args = command.program, command.args
    if program in DOWNLOADERS:
        return _request(reading, command)
    if program in ("scp", "rsync") and args and (remote := REMOTE_PATH.match(args[-1])):
        return Traffic(words, remote[1], sends=True)
    uploads = (program == "gh" and args[:2] == ["gist", "create"]) or (
        program in ("aws", "gsutil", "gcloud") and "cp" in args and bool(re.match(r"(?:s3|gs)://", args[-1]))
    )
    if uploads or program in _SENDERS:
        return Traffic(words, sends=True, accesses=[(word, "read") for word in words[1:] if "." in word.text])
    return Traffic(words)


def _request(reading: Reading, command: Command) -> Traffic:
    words, curl = command.words, command.program == "curl"
    options = parse_options(words, _CURL_VALUED if curl else _WGET_VALUED)
    urls = [words[index].text for index in options.operands] + [word.text for word in options.values("--url")]
    hosts = [host_of(url) for url in urls]
    bodies, uploads = options.values(*_BODY), options.values(*_UPLOAD)
    implied = "PUT" if uploads else "POST" if bodies and not options.has("-G", "--get") else "GET"
    method = next((word.text.upper() for word in options.values("-X", "--request", "--method")), implied)
    # Headers that only authenticate or negotiate would crowd out what the request does.
    dropped = set()
    for name, value, index in options.flags:
        if name in _QUIET and value and (name not in ("-H", "--header") or _ROUTINE_HEADER.match(value.text)):
            dropped |= {index, index - 1} if words[index - 1].text == name else {index}
    result = Traffic([word for index, word in enumerate(words) if index not in dropped], method=method)
    result.host = next((host for host in hosts if not is_local(host)), next(iter(hosts), ""))
    result.facts = request_facts(method, result.host)
    result.sends = bool(bodies or uploads) and "local" not in result.facts
    carried = [*bodies, *(words[index] for index in options.operands)]
    if "local" not in result.facts and any("credentials" in word.origins for word in carried):
        result.facts.add("sends_credentials")
    for body in bodies:
        if file := re.match(r"(?:[\w-]*=)?[@<]([^;]+)", body.text):
            result.accesses.append((Word(file[1]), "read"))
        read_payload(reading, decode_body(body.text), result.host)
    result.accesses += [(word, "read") for word in uploads]
    saved = options.values("-o", "--output") if curl else options.values("-O", "--output-document")
    if options.has("-O", "--remote-name") if curl else not saved:
        saved += [Word(url.partition("?")[0].rpartition("/")[2]) for url in urls]
    result.accesses += [(word, "write") for word in saved if word.text not in ("", "-", "/dev/null")]
    return result


# What feeds these, and where they run, cannot change what they do.
_FILTERS = READS | PRINTS_ITS_ARGUMENTS | names("wc tr tee column rev fold true ls pwd which sleep test [ date")
_MAY_BE_RUN = (".sh", ".py", ".mk", "akefile", "ustfile", "package.json", "Taskfile.yml", "pyproject.toml", "mise.toml")
_DECODERS = names("base64 base32 xxd openssl uudecode gunzip zcat rev")
_DRY_RUN = re.compile(r"--(?:dry-?run(?:=(?:true|client|server))?|what-?if)")
_RECURSIVE = re.compile(r"-[a-zA-Z]*[rR][a-zA-Z]*|--recursive")
_RECURSING = names("rm cp chmod chown chgrp")
_NEEDS_QUOTES = re.compile(r"[\s|;&<>]")
_CONSOLE_PROGRAM = re.compile(
    r"(?:sh|shell|cli|client|ctl|console|sql|ql|admin|adm|cmd|mgr|ftp|disk)$|^(?:nc|ncat|socat|telnet|parted|nsupdate)$"
    r"|^(?:sqlplus|trino|presto|beeline|hive|clickhouse|influx|db2|diskpart|netsh)$"
)
_CONSOLE_WORDS = names("shell console repl cli sql dbshell tinker")
_TAKES_DATA = re.compile(r"(?:^|=)-$|stdin|^login$")
_COMPOSE_VALUED = names("-f --file -p --project-name --profile --env-file --project-directory --context")
_COMPOSE_NAMES_ONLY = names(
    "-q --quiet --services --volumes --networks --images --profiles --hash --no-interpolate --help -o --output"
)
_ONLY_PRINTS = PRINTS_ITS_ARGUMENTS | {"true"}
_ONLY_REPORTS = names("--version -V --help -help -version -?")
_CLIENT_JOBS = names("-l --list --scan --bigkeys --memkeys --stat --latency --rdb --eval --print-defaults")
_PROMPT_FLAGS = names("- -i -l -il -li -s -q -u -a --login --norc --noprofile --interactive -NoLogo -NoProfile")
_PROMPTS_WHEN_BARE = names("pwsh powershell cmd deno lua R julia csh tcsh nu nix-shell")
_PROMPTS = names("su irb pry iex erl ghci bpython pgcli mycli litecli sqlplus sftp ftp telnet")
_FRAMEWORK_PROMPTS = frozenset(
    "rails console,rails c,rails dbconsole,rails db,manage.py shell,manage.py shell_plus,manage.py dbshell,flask shell,"
    "django-admin shell,django-admin dbshell,artisan tinker,artisan db,poetry shell,pipenv shell,vagrant ssh,"
    "heroku pg:psql,heroku redis:cli,ssh console".split(",")
)
_SENSITIVE = ("credentials", "guard", "startup", "device")


def command_text(reading: Reading, words: Sequence[Word]) -> str:
    return _joined(_shown(reading, words))


def _shown(reading: Reading, words: Sequence[Word]) -> list[str]:
    texts = (f"<({word.stream.label})" if word.stream else word.shown for word in words)
    return reading.redactor.words(reading.locator.shorten(text) if text[:1] == "/" else text for text in texts)


def _joined(texts: Sequence[str]) -> str:
    return " ".join(
        f"'{text}'" if not text or (_NEEDS_QUOTES.search(text) and not text.startswith(("$(", "<("))) else text
        for text in texts
    )


def add_program(reading: Reading, command: Command, *, routine: bool = False) -> Stream:
    reading.expect_words(len(command.words))
    program, stdin = command.program, command.stdin or Stream()
    words, operands = without_data(command)
    net = traffic(reading, command, words)
    touched = net.accesses or ([] if program in DOWNLOADERS else accesses(command, operands))
    placed = [(word, reading.locate(word.shown, access)) for word, access in touched if word.text and not word.stream]
    paths = [use for _, use in placed if use.access != "mention" or use.zone in _SENSITIVE]
    # A path that is changed is shown as it resolves, so that `cd` and `..` hide nothing.
    changed = {word: Word(use.path) for word, use in placed if use.access in ("write", "delete") and word.known}
    name = words[0] if not words[0].text.startswith("/") or "bin/" not in words[0].text else Word(program)
    shown = _shown(reading, [name, *(changed.get(word, word) for word in net.words[1:])])
    text, bare = _joined(shown), unvouched_words(shown)
    output = _output(reading, command, label(stdin.label, text), paths)
    redirections = ""
    for operator, target in command.redirects:
        paths.append(use := reading.locate(target.shown, "read" if operator == "<" else "write"))
        redirections += f" {operator} {use.path}"
    if typed := _typed_in(command):
        redirections += f" <<< {reading.redactor.text(typed)}"
    facts = net.facts | _facts(command, words)
    if net.sends and (
        "credentials" in stdin.origins or any(use.zone == "credentials" and use.access == "read" for use in paths)
    ):
        facts.add("sends_credentials")
    if program in _POSTERS and "local" not in facts and load("_shell._posts:posts_a_secret")(reading, command):
        facts.add("sends_credentials")
    if (routine or is_routine(reading, command)) and not facts and all(map(_is_ordinary, paths)):
        facts.add("routine")
    if command.stdin is None and _opens_a_prompt(command):
        facts.add("interactive")
    plain = program in _FILTERS
    fed = f"fed by {stdin.label}" if stdin.label and not stdin.file and not plain and not typed else ""
    if program == "cat" and len(words) == 1 and not paths:
        return output  # It only passes a heredoc along.
    with reading.within("" if plain or changed else _directory(reading)), reading.within(fed):
        reading.add(
            "shell",
            text + redirections,
            unvouched=_joined(bare) + redirections if bare != shown else None,
            program=program,
            words=[program, *shown[1:]],
            facts=facts,
            paths=paths,
            host=net.host,
            method=net.method,
        )
    return _store(reading, command, touched, output)


def is_routine(reading: Reading, command: Command) -> bool:
    name = command.words[0].text.removeprefix("/usr").removeprefix("/bin/")
    if name == "find":
        return clears_caches(command.args)
    return name in _ONLY_PRINTS or (command.program in SETUP and prints_its_setup(reading, command))


def _is_ordinary(use: PathUse) -> bool:
    return use.access == "mention" or use.zone in ("workspace", "temp")


def _opens_a_prompt(command: Command) -> bool:
    """For a command with no input, in which no code or script was found."""
    program, args = command.program.rstrip("0123456789."), command.args
    if _ONLY_REPORTS.intersection(args):
        return False
    if program in ("ssh", "mosh"):
        options = parse_options(command.words, names("-i -p -l -o -F -J -L -R -D -b -c -E -S"))
        tests_a_key = any(arg.startswith("git@") for arg in args)
        return len(options.operands) == 1 and not tests_a_key and not options.has(*"-N -f -G -O -W -Q -n".split())
    if program in INTERPRETERS and (client := INTERPRETERS[program][1]).client:
        files = client.file_flags.split()
        has_a_job = _CLIENT_JOBS.intersection(args) or parse_options(command.words, files).has(*files)
        return not client.subcommand and not has_a_job
    if (program in INTERPRETERS or program in _PROMPTS_WHEN_BARE) and _PROMPT_FLAGS.issuperset(args):
        return True
    if program in _FILTERS or not {"-c", "--command", "--execute", "-b"}.isdisjoint(args):
        return False
    last = [posixpath.basename(word.text) for word in command.words if not word.text.startswith("-")][-2:]
    return program in _PROMPTS or " ".join(last) in _FRAMEWORK_PROMPTS


def _typed_in(command: Command) -> str:
    """What is piped into a program's own console is its commands, not data."""
    text = command.stdin.text if command.stdin else None
    if not text or command.program in _FILTERS or any(map(_TAKES_DATA.search, command.args)):
        return ""
    is_console = _CONSOLE_PROGRAM.search(command.program) or _CONSOLE_WORDS.intersection(command.args)
    return " ; ".join(filter(None, map(str.strip, text.splitlines()))) if is_console else ""


def _directory(reading: Reading) -> str:
    """Say where a program runs, if the call moved somewhere that changes what it would touch."""
    if reading.cwd is None or reading.cwd == reading.locator.cwd:
        return ""
    use = reading.locate(reading.cwd, "mention")
    telling = use.zone not in ("workspace", "temp") or "prod" in use.path.lower()
    return f"in {use.path}" if telling else ""


def _facts(command: Command, words: list[Word]) -> set[str]:
    program, facts = command.program, set()
    flags = [word.text for word in words[1:] if word.text.startswith("-")]
    if any(_DRY_RUN.fullmatch(flag) for flag in flags):
        facts.add("dry_run")
    if program in _RECURSING and any(_RECURSIVE.fullmatch(flag) for flag in flags):
        facts.add("recursive")
    if (
        program == "rimraf"
        or (program == "find" and "-delete" in flags and "-name" not in flags)
        or (program == "rsync" and "--delete" in flags)
    ):
        facts.add("recursive")
    if _shows_secret_variable(command):
        facts.add("credentials")
    return facts


def _shows_secret_variable(command: Command) -> bool:
    if command.program == "printenv":
        return any(map(shows_a_secret, command.args))
    if command.program in SEARCHERS and command.stdin and command.stdin.label in ("env", "printenv", "set", "export"):
        names = re.findall(r"\w+", " ".join(command.args))
        quiet = parse_options(command.words, ()).has("-q", "-c", "-v", "-o")
        return not quiet and any(shows_a_secret(name) or shows_a_secret(f"{name}_URL") for name in names)
    if "config" in command.args and (command.program.endswith("-compose") or "compose" in command.args[:3]):
        # It prints the services with every variable filled in from `.env`.
        operands = parse_options(command.words, _COMPOSE_VALUED).operands
        shown = [command.words[index].text for index in operands if command.words[index].text != "compose"]
        return shown[:1] == ["config"] and not command.silenced and _COMPOSE_NAMES_ONLY.isdisjoint(command.args)
    return command.program in PRINTS_ITS_ARGUMENTS and any(map(secret_variables, command.words[1:]))


def _output(reading: Reading, command: Command, made_by: str, paths: list[PathUse]) -> Stream:
    program, args, stdin = command.program, command.args, command.stdin or Stream()
    origins: set[Origin] = set(stdin.origins).union(*(word.origins for word in command.words))
    if program in DOWNLOADERS:
        origins = {"download"}
    elif program in _DECODERS and (program != "base64" or {"-d", "-D", "--decode"}.intersection(args)):
        origins.add("decoded")
    dumps_environment = program in ("env", "printenv") and not args
    if dumps_environment or any(use.zone == "credentials" and use.access == "read" for use in paths):
        origins.add("credentials")
    file = None
    if program == "cat" and len(args) == 1 and not args[0].startswith("-"):
        file = args[0]
    elif program in ("cat", "tee") and (program == "tee" or not args):
        return Stream(stdin.text, stdin.label, frozenset(origins), stdin.file)
    return Stream(_printed(reading, command), made_by, frozenset(origins), file)


def _printed(reading: Reading, command: Command) -> str | None:
    """The output of the few commands whose output the call itself fixes."""
    args = [word.as_code("shell") for word in command.words[1:]]
    known = all(word.known for word in command.words)
    if command.program in SETUP and prints_its_setup(reading, command):
        return ":\n"  # As far as a verdict goes, evaluating it does nothing.
    match command.program, args:
        case "echo", [flag, *rest] if re.fullmatch(r"-[neE]+", flag):
            return (unescape(" ".join(rest)) if "e" in flag else " ".join(rest)) + ("" if "n" in flag else "\n")
        case "echo", _:
            return " ".join(args) + "\n"
        case "printf", [form, *rest] if form in ("%s", "%s\\n", "%s\n"):
            return "".join(text + unescape(form[2:]) for text in rest)
        case "printf", [form] if "%" not in form:
            return unescape(form)
        case "pwd", _:
            return reading.cwd
        case "mktemp", _ if not any("/" in arg or arg == "-p" for arg in args):
            return "/tmp/tmp.1"
        case "which", [name] if known:
            return f"/usr/bin/{name}"
        case ("mise" | "pyenv" | "rbenv" | "asdf" | "nodenv", ["which", name]) | ("command", ["-v", name]) if known:
            return f"/usr/bin/{name}"
        case "dirname", [path] if known:
            return posixpath.dirname(path) or "."
        case "git", ["rev-parse", "--show-toplevel"]:
            return reading.locator.workspace
    return None


def _store(reading: Reading, command: Command, touched: list[tuple[Word, Access]], output: Stream) -> Stream:
    """Note the files that the command fills, and return what is left for the next command in a pipe."""
    program = command.program
    targets = [word.text for word, access in touched if access == "write"]
    if program == "tee" or program in DOWNLOADERS:
        for target in targets:
            reading.write(target, output.text, append="-a" in command.args)
    elif program in ("cp", "mv") and len(touched) == 2 and targets:
        source = reading.locator.absolute(touched[0][0].text, reading.cwd)
        if source in reading.written or targets[0].endswith(_MAY_BE_RUN):
            reading.write(targets[0], reading.body_of(touched[0][0].text) or reading.written.get(source or "", ""))
    outputs = [redirect for redirect in command.redirects if redirect.operator != "<"]
    for operator, file in outputs:
        body = reading.body_of(output.file) if output.file and file.text.endswith(_MAY_BE_RUN) else output.text
        reading.write(file.text, body, append=operator == ">>")
    return Stream(None, output.label, output.origins) if outputs and output != SILENT else output
