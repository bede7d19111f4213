"""Look through the programs that only run another one, and keep what they add as the step's setting."""

import itertools
import re
from dataclasses import dataclass, replace

from ._carried import COMMAND_VARIABLE, read_variable
from ._command import Command, Options, Shell, Stream, Word, names, parse_options
from ._program import add_program, command_text


@dataclass(frozen=True)
class _Wrapper:
    valued: str = ""  # Its flags that take a value.
    operands: int = 0  # How many of its own come before the command.
    setting: str = ""  # With {} for the wrapper's own words.
    fact: str = ""
    joins: bool = False  # Hands the rest to a shell as one string.
    code_flags: str = ""  # Flags whose value is shell code.
    acts: bool = False  # Is an action of its own as well.


_SSH = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w -B"
_CONTAINER = (
    "-e --env -u --user -w --workdir --env-file -v --volume -p --publish --name --network --net --entrypoint --mount "
    "--platform -m --memory --cpus -l --label --add-host --cap-add --device --gpus -h --hostname --restart --pid "
    "--shm-size --ulimit --pull --cap-drop --security-opt --tmpfs --dns --ipc --userns --group-add --volumes-from "
    "--link --expose --network-alias --runtime --sysctl --log-driver --log-opt --memory-swap --pids-limit --index "
    "--cpuset-cpus --stop-timeout --health-cmd --health-interval --health-retries --health-timeout"
)
_KUBE = "-n --namespace -c --container --context --kubeconfig"
_UV = "--with -w --python -p --project --directory --package --extra --group --env-file --from --index"
_COVERAGE = (
    "-r --reporter -x --exclude -n --include -e --extension -i --require -o --report-dir --reports-dir -t --temp-dir "
    "--temp-directory --lines --branches --functions --statements --src -c --config --nycrc-path --cwd"
)
_EXEC = _Wrapper(_CONTAINER, 1, "in container {}", "in_container")
_RUN = replace(_EXEC, acts=True)
_NPX = _Wrapper("-p --package -c --call -w --workspace", code_flags="-c --call")
_AS_ROOT = _Wrapper("-u --user -g --group -C -h -p -r -t -U -D", setting="as root", fact="as_root")
_SU = _Wrapper("-c --command -s -g -u", 9, "as root", "as_root", code_flags="-c --command")
_HEROKU = _Wrapper("-a --app -r --remote", 0, "on heroku {}", "remote", joins=True)
_WITH_SECRETS = _Wrapper(
    "-e --environment -s --service --env --projectId --path --token -f --env-file -c --command",
    code_flags="-c --command",
    acts=True,
)


def _remote(code_flags: str) -> _Wrapper:
    """Its own words stay a step, as they say which machine it reaches."""
    return _Wrapper(f"{code_flags} -a --app", 99, "on {}", "remote", code_flags=code_flags, acts=True)


_WRAPPERS = {
    **dict.fromkeys(("nohup", "builtin", "setsid", "unbuffer", "busybox", "caffeinate", "xvfb-run"), _Wrapper()),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "hatch run", "rye run", "bundle exec"), _Wrapper()),
    **dict.fromkeys(("pipx run", "op run", "command", "chronic", "noglob", "cross-env", "corepack"), _Wrapper()),
    **dict.fromkeys(("npx", "bunx", "pnpx", "npm exec", "pnpm exec", "pnpm dlx", "yarn dlx", "yarn exec"), _NPX),
    **dict.fromkeys(("uv run", "uvx", "uv tool run"), _Wrapper(_UV)),
    **dict.fromkeys(("conda run", "mamba run", "micromamba run"), _Wrapper("-n --name -p --prefix")),
    **dict.fromkeys(("sudo", "doas", "pkexec"), _AS_ROOT),
    **dict.fromkeys(("su", "runuser"), _SU),
    **dict.fromkeys(("timeout", "gtimeout"), _Wrapper("-s --signal -k --kill-after", 1)),
    **dict.fromkeys(("docker exec", "podman exec", "docker container exec", "nerdctl exec"), _EXEC),
    **dict.fromkeys(("docker compose exec", "docker-compose exec"), _EXEC),
    **dict.fromkeys(("docker run", "podman run", "docker compose run", "docker-compose run"), _RUN),
    **dict.fromkeys(("kubectl exec", "oc exec"), _Wrapper(_KUBE, 1, "in pod {}", "in_container")),
    "env": _Wrapper("-u --unset -C --chdir -S --split-string", code_flags="-S --split-string"),
    **dict.fromkeys(("pyenv exec", "rbenv exec", "nodenv exec", "asdf exec", "opam exec"), _Wrapper()),
    **dict.fromkeys(("winpty", "rlwrap", "ccache", "sccache", "proxychains", "torsocks", "fakeroot"), _Wrapper()),
    **dict.fromkeys(("arch", "valgrind", "systemd-run", "dbus-run-session", "entr", "ssh-agent"), _Wrapper("-t -a -u")),
    **dict.fromkeys(("mise exec", "mise x", "fnm exec", "volta run"), _Wrapper("--using --node -C")),
    "watchexec": _Wrapper("-e --exts -w --watch -i --ignore -f --filter", joins=True),
    "rtk": _Wrapper(),
    **dict.fromkeys(("nyc", "c8"), _Wrapper(_COVERAGE)),
    "exec": _Wrapper("-a"),
    "time": _Wrapper("-f -o"),
    "nice": _Wrapper("-n"),
    "ionice": _Wrapper("-c -n"),
    "stdbuf": _Wrapper("-i -o -e"),
    "strace": _Wrapper("-e -o -p -s"),
    "taskset": _Wrapper("", 1),
    "sshpass": _Wrapper("-p -f"),
    "dotenv": _Wrapper("-e -f"),
    "direnv exec": _Wrapper("", 1),
    "flock": _Wrapper("-w -E -c", 1, code_flags="-c"),
    "watch": _Wrapper("-n --interval", joins=True),
    "nix-shell": _Wrapper("--run --command", 99, code_flags="--run --command"),
    "wsl": _Wrapper("-d --distribution -u --user"),
    "chroot": _Wrapper("", 1, "as root", "as_root"),
    "ssh": _Wrapper(_SSH, 1, "on {}", "remote", joins=True),
    **dict.fromkeys(("heroku run", "heroku run:detached"), _HEROKU),
    "gcloud compute ssh": _Wrapper("--command --zone --project", 9, "on {}", "remote", code_flags="--command"),
    "aws-vault exec": _Wrapper("-d --duration", 1, "with profile {}"),
    "doppler run": _Wrapper("-p --project -c --config --command", 0, "with {}", code_flags="--command"),
    **dict.fromkeys(("railway run", "infisical run", "dotenvx run"), _WITH_SECRETS),
    **dict.fromkeys(("fly ssh console", "flyctl ssh console"), _remote("-C --command")),
    **dict.fromkeys(("vagrant ssh", "lando ssh", "cf ssh", "eb ssh"), _remote("-c --command")),
    **dict.fromkeys(("aws ecs execute-command", "az containerapp exec"), _remote("--command")),
    **dict.fromkeys(("lxc exec", "incus exec", "multipass exec"), _Wrapper("--env --cwd --user", 1, "on {}", "remote")),
    "oc rsh": _Wrapper(_KUBE, 1, "in pod {}", "in_container"),
    "dokku run": _Wrapper("-e --env", 1, "on {}", "remote"),
    "ddev exec": _Wrapper("-s --service -d --dir", 0, "in container {}", "in_container", joins=True),
    "rustup run": _Wrapper("", 1),
    **dict.fromkeys(("stack exec", "composer exec"), _Wrapper()),
    "git submodule foreach": _Wrapper("", 0, "", "each_match", joins=True),
    "git bisect run": _Wrapper(),
    "xargs": _Wrapper("-I -n -P -d -L -s -E -a --max-args --max-procs --delimiter", fact="each_match"),
    "parallel": _Wrapper("-j --jobs -n -I", fact="each_match", joins=True),
}
_GLOBAL_VALUED = names("-f --file -p --project-name --profile --env-file -H --host --filter --directory -C " + _KUBE)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")
# Each program that may wrap another, with the words of which it needs one to do so.
WRAPPING = {
    program: {name.split()[1] for name in _WRAPPERS if name.startswith(f"{program} ")}
    for program in {name.split()[0] for name in _WRAPPERS}
} | {"find": set(_FIND_ACTIONS)}


def run_wrapper(shell: Shell, command: Command) -> Stream | None:
    """Return None if the command wraps nothing."""
    if command.program == "find":
        return _find(shell, command)
    if not (found := _identify(command)):
        return None
    name, start = found
    wrapper, words = _WRAPPERS[name], command.words
    options = parse_options(words, wrapper.valued.split(), start=start, stop_after=wrapper.operands)
    if name == "command" and options.has("-v", "-V"):
        return None
    inner = [words[index] for index in options.operands[wrapper.operands :]]
    own = words[: len(words) - len(inner)]
    if wrapper is _RUN and options.operands and (entry := options.values("--entrypoint")) and entry[-1].text:
        # All that follows the image is the entrypoint's arguments, flags included.
        own = words[: options.operands[0] + 1]
        inner = [entry[-1], *words[len(own) :]]
    assignments = []
    while inner and _ASSIGNMENT.match(inner[0].text) and not wrapper.joins:
        assignments.append(inner.pop(0))
    if name in ("mise exec", "mise x") and "--" in command.args:
        inner = words[command.args.index("--") + 2 :]
    if wrapper is _WITH_SECRETS and inner and inner[0].text in ("env", "printenv"):
        return None  # Whose secrets it shows is told by the whole command.
    if name == "corepack" and inner and inner[0].text in names("enable disable prepare install use up pack cache"):
        return None  # Its own subcommands, which are not programs.
    if name == "rtk" and inner:
        inner = _behind_rtk(inner)
    code = options.values(*wrapper.code_flags.split())
    if name == "ssh" and options.operands and not inner and command.stdin and not options.has("-W", "-N"):
        inner = [Word("sh")]
    if not inner and not code:
        logs_in = wrapper is _AS_ROOT and options.has("-i", "-s", "--login", "--shell")
        attaches = wrapper is _RUN and options.has("-i", "--interactive") and not options.has("-d", "--detach")
        if logs_in and command.stdin:
            return shell.run(command.running([words[0], Word("sh")]))
        if (logs_in or attaches) and command.stdin is None:
            with shell.reading.within(fact="interactive"):
                return add_program(shell.reading, command)
        return None
    reading, cwd, exported = shell.reading, shell.reading.cwd, dict(shell.exported)
    if wrapper.acts:
        add_program(reading, Command(own))
    for assignment in assignments:
        key, _, value = assignment.text.partition("=")
        shell.exported[key] = assignment._replace(text=value)
        if COMMAND_VARIABLE.fullmatch(key):
            read_variable(shell, key, shell.exported[key])
    for file in options.values("--env-file", *(("-e", "-f") if name == "dotenv" else ())):
        shell.exported["ENV_FILE"] = file
    for folder in options.values("-C", "--chdir") if name == "env" else ():
        reading.cwd = reading.locator.absolute(folder.text, cwd)
    host = words[options.operands[0]].shown.rpartition("@")[2] if name == "ssh" else ""
    setting = wrapper.setting.format(_target(wrapper, own, options)).strip()
    if name in ("xargs", "parallel"):
        setting, inner = _each(command, options, inner)
        command = replace(command, stdin=None)
    elif not setting and assignments:
        setting = f"with {command_text(reading, assignments)}"
    with reading.nested(), reading.within(setting, wrapper.fact, host=host):
        if code or wrapper.joins:
            source = Word.join([*code, *inner], " ").as_code("shell")
            output = shell.child(source, None, command.stdin)
            if command.redirects:
                output = add_program(reading, Command([Word("cat")], output, command.redirects))
        else:
            output = shell.run(command.running(inner))
    if name not in ("builtin", "command", "time"):
        reading.cwd = cwd
    shell.exported = exported
    return output


def _behind_rtk(words: list[Word]) -> list[Word]:
    """It shortens a command's output. A few of its subcommands are its own, or have a name of their own."""
    if words[0].text in ("proxy", "err", "test", "summary", "run") and len(words) > 1:
        return (
            [Word("eval"), *words[1 + (words[1].text == "-c") :]]
            if " " in words[-1].text and len(words) < 4
            else words[1:]
        )
    if words[0].text in ("gain", "discover", "init", "config"):
        return []
    return [Word("cat"), *words[1:]] if words[0].text in ("read", "smart", "json", "log") else words


def _identify(command: Command) -> tuple[str, int] | None:
    """The wrapper's name, and where its own options start. Global options may come before a subcommand."""
    name, start = command.program, 1
    while name not in _WRAPPERS:
        operands = parse_options(command.words, _GLOBAL_VALUED, start=start, stop_after=0).operands
        if not operands or name.count(" ") == 2:
            return None
        name, start = f"{name} {command.words[operands[0]].text}", operands[0] + 1
    return name, start


def _target(wrapper: _Wrapper, own: list[Word], options: Options) -> str:
    """Where the wrapper points: its operands, and the options that name a namespace, an app or a project."""
    if not wrapper.setting.endswith("{}"):
        return ""
    telling = names("-n --namespace --context -a --app -r --remote --project --config --profile -H")
    named = parse_options(own, telling).values(*telling)
    operands = [own[index] for index in options.operands[: wrapper.operands] if index < len(own)]
    return " ".join(word.shown for word in [*operands, *named])


def _each(command: Command, options: Options, inner: list[Word]) -> tuple[str, list[Word]]:
    """Put what xargs would pass where it would go: the words themselves if known, else `{}`."""
    stdin = command.stdin or Stream()
    items = [Word(text) for text in (stdin.text or "").split()]
    if ":::" in (texts := [word.text for word in inner]):
        inner, items = inner[: texts.index(":::")], inner[texts.index(":::") + 1 :]
    items = items or [Word("{}", origins=stdin.origins)]
    mark = next((word.text for word in options.values("-I")), "{}")
    if any(mark in word.text for word in inner):
        filled = [
            [word._replace(text=word.text.replace(mark, item.text)) for item in items] if mark in word.text else [word]
            for word in inner
        ]
        inner = [word for words in filled for word in words]
    else:
        inner = inner + items
    return f"for each of {stdin.label or 'the input'}", inner


def _find(shell: Shell, command: Command) -> Stream:
    own: list[Word] = []
    actions: list[list[Word]] = []
    into = own
    for word in command.words:
        if into is own and word.text in _FIND_ACTIONS:
            actions.append(into := [])
        elif into is not own and word.text in (";", "+"):
            into = own
        else:
            into.append(word)
    output = add_program(shell.reading, command.running(own))
    # A match lies under the root, so the root's zone is the match's zone.
    root = own[1].text if len(own) > 1 and not own[1].text.startswith(("-", "(", "!")) else "."
    names_given = [after.text for before, after in itertools.pairwise(own) if before.text in ("-name", "-iname")]
    narrowed = any(word.text.startswith("-") and word.text not in ("-type", "-mindepth", "-depth") for word in own)
    plain = len(names_given) == 1 and not {"!", "-not"}.intersection(word.text for word in own)
    match = f"{root.rstrip('/')}/{names_given[0] if plain else '{}' if narrowed else '*'}"
    with shell.reading.nested(), shell.reading.within(f"for each of {output.label}", "each_match"):
        for action in actions:
            printed = shell.run(Command([word._replace(text=word.text.replace("{}", match)) for word in action]))
            output = replace(output, origins=output.origins | printed.origins)
    return output
