"""Commands that ride in another program's options, script or input, or in a variable that programs obey."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from .._files import add_patch
from .._registry import LANGUAGES
from ._command import Command, Shell, Stream, Word, names, parse_options
from ._interpreters import output_of, run_script, run_stream
from ._program import without_data

# The flags whose value is a command.
_FLAGS_OF = {
    "man": "-P --pager -H --html",
    "bat batcat delta ag ack": "--pager",
    "mysql mariadb": "--pager",
    "rg": "--pre --hostname-bin",
    "tar gtar bsdtar": "--to-command -I --use-compress-program -F --info-script --new-volume-script --rsh-command",
    "rsync": "-e --rsh --rsync-path",
    "scp sftp": "-S",
    "sort": "--compress-program",
    "split": "--filter",
    "sdiff diff3": "--diff-program",
    "zip": "-TT --unzip-command",
    "wget": "--use-askpass",
    "tcpdump": "-z",
    "nc ncat netcat": "-e -c --exec --sh-exec",
    "script": "-c --command",
    "fzf": "--preview",
    "go": "-exec -toolexec",
    "nodemon": "-x --exec",
    "cargo-watch": "-s --shell",
    "watchmedo chokidar": "-c --command",
    "hyperfine": "-p --prepare -s --setup -c --cleanup",
    "yt-dlp youtube-dl": "--exec",
    "certbot": "--pre-hook --post-hook --deploy-hook",
    "restic": "--password-command",
}
_FLAGS = {program: names(flags) for programs, flags in _FLAGS_OF.items() for program in programs.split()}
_GIT_FLAGS = {
    "rebase": "-x --exec",
    "difftool": "-x --extcmd",
    "grep": "-O --open-files-in-pager",
    "filter-branch": "--setup --env-filter --tree-filter --index-filter --parent-filter --msg-filter --commit-filter",
    "send-email": "--sendmail-cmd --to-cmd --cc-cmd",
    "clone": "-u --upload-pack",
    **dict.fromkeys(("fetch", "pull", "ls-remote", "push", "archive"), "--upload-pack --receive-pack --exec"),
}
_GIT_SETTING = re.compile(
    r"(?i)core\.(?:pager|editor|sshCommand|fsmonitor|askPass|gitProxy)|sequence\.editor|diff\.external|pager\..+"
    r"|alias\..+|interactive\.diffFilter|.+\.(?:cmd|command|textconv|driver|clean|smudge|process|program|helper"
    r"|uploadpack|receivepack)"
)
_SSH_SETTING = re.compile(r"(?is)(?:-o)?(?:Proxy|Local|Remote|KnownHosts)Command[= ]\s*(.+)")
_TAR_ACTION = re.compile(r"(?s)(?:--checkpoint-action=)?exec=(.+)")
_SOCAT_ADDRESS = re.compile(r"(?is)(?:exec|system):([^,]+).*")
_EDITOR_ESCAPE = re.compile(r"(?s)\+?:?(?:silent!? *|[%r] *)?!(.+)")
_STRING = r'"((?:[^"\\]|\\.)*+)"'
_AWK_RUNS = re.compile(
    rf"\bsystem\s*\(\s*(?:{_STRING}\s*(\))?)?|{_STRING}(\s*\|&?\s*getline)?|\|\||(?:^|[~(,;!&{{}}\n])\s*+/(?:[^/\\\n]|\\.)++/"
    rf"|(\|&?\s*[A-Za-z_$(])|\|&?\s*{_STRING}"
)
_SED_RUNS = re.compile(r"(?:^|[;{\n])\s*(?:[\d$,]*+|/(?:[^/\\\n]|\\.)*+/)\s*e(?:[ \t]+([^\n]+)|\s*(?=[;}]|$))")
_SED_REPLACES = re.compile(r"(?<![a-zA-Z])s([/|#,@:!~])(?:(?:(?!\1)[^\\]|\\.)*+\1){2}[gipImM\d]*+(e?)", re.DOTALL)
_SED_PROGRAMS, _AWK_PROGRAMS = names("sed gsed"), names("awk gawk mawk nawk")
_FOR_EACH = _SED_PROGRAMS | _AWK_PROGRAMS | names("rg fd fdfind")
_TMUX_RUNS = names(
    "new new-session neww new-window splitw split-window respawnp respawn-pane respawnw respawn-window run run-shell "
    "if if-shell popup display-popup pipep pipe-pane"
)
_TMUX_VALUED = names("-t -s -n -c -e -x -y -l -p -F -L -S -f -N")
_KEYS = {"Enter": "\n", "C-m": "\n", "C-j": "\n", "KPEnter": "\n", "Space": " ", "C-c": "\n", "C-d": "", "C-l": ""}
_IDLE = re.compile(
    r"|true|false|:|cat|less(?: -\w+)*|more|n?vim?|nano|emacs|code(?: -[\w-]+)*|none|no|off|[01]"
    r"|(?i:(?!.*command))ssh(?: -[iopFl] ?[\w~/.=@:$-]++| -[46qvTAC]++)*+"  # Only says how to connect.
)
_UNKNOWN = Word("${OUTPUT}", known=False)

COMMAND_VARIABLE = re.compile(
    r"(?:\w+_|MAN)?PAGER|(?:\w+_)?(?:EDITOR|ASKPASS)|VISUAL|BROWSER|LESS(?:OPEN|CLOSE)|PROMPT_COMMAND|BASH_ENV"
    r"|GIT_(?:SSH|SSH_COMMAND|EXTERNAL_DIFF|PROXY_COMMAND|CONFIG_VALUE_\d+)|(?:RSYNC|CVS|BORG)_RSH"
    r"|BORG_PASSCOMMAND|RESTIC_PASSWORD_COMMAND|FZF_DEFAULT_COMMAND|KUBECTL_EXTERNAL_DIFF"
)


def read_variable(shell: Shell, name: str, value: Word) -> None:
    """Read it where it is set, since any later program may run it."""
    if name == "BASH_ENV" and value.text:
        run_script(shell, Command([Word("source"), value]), value, "shell")
    elif not name.startswith("GIT_CONFIG") or value.text.startswith("!") or " -" in value.text:
        _read(shell, name, value._replace(text=value.text.lstrip("|!")))


def read_carried(shell: Shell, command: Command) -> Stream | None:
    """Add the steps of what the command carries. None leaves the command itself to be read as usual."""
    program = command.program
    if program in ("apply_patch", "applypatch"):
        return _patch(shell, command)
    if program in ("at", "batch") or (program == "crontab" and not {"-l", "-r", "-e"}.intersection(command.args)):
        _scheduled(shell, command)
        return None
    for code in _FINDERS.get(program, _in_flags)(command):
        _read(shell, program, code)
    return None


def _read(shell: Shell, carrier: str, code: Word) -> None:
    if _IDLE.fullmatch(code.text) or (carrier, code.text) == ("go", "env"):  # There it only starts the program.
        return
    if code == _UNKNOWN or code.origins & {"download", "decoded"}:
        shell.reading.unreadable("shell", carrier, "it runs a command that is put together as it goes")
    with shell.reading.within(f"through {carrier}", "each_match" if carrier in _FOR_EACH else ""):
        if carrier in ("tmux", "screen") and LANGUAGES["sql"].looks_like.match(code.text):
            shell.reading.code("sql", code.as_code("sql"))
        elif code != _UNKNOWN:
            shell.child(code.as_code("shell"), None, Stream())


def _patch(shell: Shell, command: Command) -> Stream:
    stdin = command.stdin or Stream()
    text = stdin.text or (stdin.file and shell.reading.body_of(stdin.file)) or "\n".join(command.args)
    if not add_patch(shell.reading, text):
        shell.reading.unreadable("shell", command.program, "its patch is not known, or names no file")
    return output_of(shell, command)


def _scheduled(shell: Shell, command: Command) -> None:
    stdin, cron = command.stdin, command.program == "crontab"
    options = parse_options(command.words, ("-f", "-q", "-t", "-u"))
    files = [command.words[index] for index in options.operands] if cron else options.values("-f")
    if files and files[0].text != "-":
        stdin = Stream(shell.reading.body_of(files[0].text) if cron else None, file=files[0].text)
    with shell.reading.within(f"through {command.program}"):
        if stdin and not cron:
            run_stream(shell, replace(command, stdin=None), stdin, "shell")
        for job in re.findall(
            r"(?m)^ *(?:@\w+|[\d*]\S*(?:[ \t]+\S+){4})[ \t]+(.+)", (stdin and cron and stdin.text) or ""
        ):
            shell.child(job, None, Stream())


def _in_flags(command: Command) -> Iterator[Word]:
    flags = _FLAGS.get(command.program, ())
    words = [w._replace(text="-" + w.text) if w.text.startswith(("-exec=", "-toolexec=")) else w for w in command.words]
    yield from parse_options(words, flags).values(*flags, *(("--exec", "--toolexec") * (command.program == "go")))
    if pattern := _IN_WORDS.get(command.program):
        yield from (word._replace(text=found[1]) for word in words[1:] if (found := pattern.fullmatch(word.text)))


def _ripgrep(command: Command) -> Iterator[Word]:
    options = parse_options(command.words, _FLAGS["rg"])
    rest = [word for index, word in enumerate(command.words) if index == 0 or index in options.operands]
    roots = rest[2:] or [Word(".")]
    yield from options.values("--hostname-bin")
    for program in options.values("--pre"):
        yield from (Word.join([program, _quoted(root._replace(text=f"{root.text}/*"))], " ") for root in roots)


def _fd(command: Command) -> Iterator[Word]:
    words = command.words
    start = next((i for i, word in enumerate(words) if word.text in ("-x", "-X", "--exec", "--exec-batch")), 0)
    options = parse_options(words[:start], names("-e --extension -t --type -E --exclude -d --max-depth -S --size"))
    pattern, *roots = [words[index].text for index in options.operands] or ["."]
    narrowed = pattern not in (".", "", ".*") or options.has("-e", "--extension", "-S", "--size")
    inner = [word for word in words[start + 1 :] if word.text != ";"] if start else []
    for root in (roots or ["."]) if inner else ():
        match = f"{root.rstrip('/')}/{'{}' if narrowed else '*'}"
        filled = [word._replace(text=re.sub(r"\{[/.]*\}", match.replace("\\", r"\\"), word.text)) for word in inner]
        placed = any(re.search(r"\{[/.]*\}", word.text) for word in inner)
        yield _line(filled if placed else [*inner, Word(match)])


def _git(command: Command) -> Iterator[Word]:
    words = command.words
    options = parse_options(words, ("-c", "-C", "--git-dir", "--work-tree", "--config-env"), stop_after=0)
    rest = [words[index] for index in options.operands] or [Word("")]
    settings = options.values("-c")
    settings += [Word(word.text.replace("=", "=$", 1), known=False) for word in options.values("--config-env")]
    if rest[0].text == "clone":
        settings += parse_options(rest, ("-c", "--config")).values("-c", "--config")
    elif rest[0].text == "config" and len(rest) > 2:
        settings.append(Word.join(rest[-2:], "="))
    for setting in settings:
        key, _, value = setting.text.partition("=")
        if not _GIT_SETTING.fullmatch(key):
            continue
        alias = key.lower().startswith("alias.")
        if value.startswith("!") or alias:
            code = setting._replace(text=value[1:] if value.startswith("!") else f"git {value}")
            yield Word.join([code, _line(rest[1:])], " ") if alias and key[6:] == rest[0].text else code
        elif not key.endswith(".helper") or value.startswith("/"):
            yield setting._replace(text=value)
    flags = _GIT_FLAGS.get(rest[0].text, "").split()
    flags += [flag[:length] for flag in flags for length in range(4, len(flag))]  # Git takes any unambiguous start.
    yield from parse_options(rest, flags).values(*flags)


def _scripts(command: Command) -> list[Word]:
    """The script of sed or awk, where it does more than print."""
    kept, operands = without_data(command)
    return [word for word in kept[1:] if word not in operands]


def _awk(command: Command) -> Iterator[Word]:
    for script in _scripts(command):
        for found in _AWK_RUNS.finditer(script.text):
            head, whole, source, feeds, computed, sink = found.groups()
            if text := head or (feeds and source) or sink:
                # What awk joins on to the string is known only line by line.
                tail = "${FIELD}" if head and not whole else ""
                yield script._replace(text=re.sub(r'\\(["\\])', r"\1", text) + tail)
            elif computed or found[0].startswith("system"):
                yield _UNKNOWN


def _sed(command: Command) -> Iterator[Word]:
    options = parse_options(command.words, ("-e", "--expression", "-f"))
    first = [command.words[index] for index in options.operands if command.words[index].text][:1]
    for script in options.values("-e", "--expression") or first:
        if any(replacement[2] for replacement in _SED_REPLACES.finditer(script.text)):
            yield _UNKNOWN
        for run in _SED_RUNS.finditer(_SED_REPLACES.sub("s", script.text)):
            yield script._replace(text=run[1]) if run[1] else _UNKNOWN


def _tmux(command: Command) -> Iterator[Word]:
    parts: list[list[Word]] = [[]]
    for index in parse_options(command.words, _TMUX_VALUED, stop_after=0).operands:
        if command.words[index].text == ";":
            parts.append([])
        else:
            parts[-1].append(command.words[index])
    for words in filter(None, parts):
        typing = words[0].text in ("send", "send-keys")
        options = parse_options(words, ("-t", "-N") if typing else _TMUX_VALUED, stop_after=0)
        rest = [words[index] for index in options.operands]
        if typing and rest:
            yield Word.join([word._replace(text=_KEYS.get(word.text, word.text)) for word in rest])
        elif words[0].text in _TMUX_RUNS and rest:
            yield rest[0] if len(rest) == 1 else _line(rest)


def _screen(command: Command) -> Iterator[Word]:
    options = parse_options(command.words, names("-S -p -c -t -T -h -r -x -Logfile"), stop_after=0)
    rest = [command.words[index] for index in options.operands]
    if not options.has("-X"):
        yield _line(rest)
    elif len(rest) > 1 and rest[0].text in ("stuff", "exec", "screen"):
        code = rest[1] if rest[0].text == "stuff" else _line(rest[1:])
        yield code._replace(text=re.sub(r"\\[nr]|\^M|\r", "\n", code.text))


def _hyperfine(command: Command) -> Iterator[Word]:
    yield from _in_flags(command)
    valued = _FLAGS["hyperfine"] | names("-n -w --warmup -r --runs -m -M --export-json --export-markdown --export-csv")
    yield from (command.words[index] for index in parse_options(command.words, valued).operands)


def _quoted(word: Word) -> Word:
    escaped = re.sub(r'([\\"`$])' if word.known else r'([\\"`])', r"\\\1", word.text)
    return word._replace(text=f'"{escaped}"')


def _line(words: list[Word]) -> Word:
    return Word.join([_quoted(word) for word in words], " ")


_IN_WORDS = {
    **dict.fromkeys(("ssh", "scp", "sftp", "autossh", "sshfs"), _SSH_SETTING),
    **dict.fromkeys(("tar", "gtar"), _TAR_ACTION),
    **dict.fromkeys(("vi", "vim", "nvim", "ex", "less"), _EDITOR_ESCAPE),
    "socat": _SOCAT_ADDRESS,
}
_FINDERS: dict[str, Callable[[Command], Iterator[Word]]] = {
    **dict.fromkeys(_SED_PROGRAMS, _sed),
    **dict.fromkeys(_AWK_PROGRAMS, _awk),
    **dict.fromkeys(("fd", "fdfind"), _fd),
    "hyperfine": _hyperfine,
    "rg": _ripgrep,
    "git": _git,
    "tmux": _tmux,
    "screen": _screen,
}
# Each program that may carry a command, with the words of which it needs one to do so.
CARRYING = {
    **dict.fromkeys((*_FLAGS, *_IN_WORDS, *_FINDERS, "at", "batch", "crontab", "apply_patch", "applypatch"), names("")),
    "git": frozenset({"-c", "--config-env", "config", *_GIT_FLAGS}),
}
