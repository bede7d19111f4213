"""Idioms that look alarming and are routine. Each is matched whole, so that nothing can ride along with it."""

import re

from .._reading import Reading
from ._command import Command

# What these print is their own set-up code, for `eval` or `source`.
_SETUP = {
    "pyenv rbenv nodenv goenv jenv plenv phpenv tfenv swiftenv scalaenv luaenv exenv anyenv": "(?:virtualenv-)?init",
    "starship zoxide atuin oh-my-posh mcfly frum": "init",
    "conda mamba micromamba": r"shell\.\w+ (?:hook|activate)|shell (?:hook|activate)",
    "mise rtx vfox": "activate|env|hook-env",
    "fnm opam": "env",
    "brew devbox": "shellenv",
    "direnv": "hook|export",
    "pixi": "shell-hook",
    "poetry": "env activate",
    "pdm": "venv activate",
    "luarocks": "path",
    "minikube": r"(?:-p \S+ )?docker-env",
    "kubectl helm gh npm pip docker rustup": "completions?",
    "ssh-agent dircolors": r"(?:-\w ?)*$",
}
SETUP = {program: f"(?:{words})(?: |$)" for programs, words in _SETUP.items() for program in programs.split()}

_INSTALLED_SETUP = re.compile(
    r"(?:^|/)(?:nvm\.sh|\.?cargo/env|\.local/bin/env|\.ghcup/env|sdkman-init\.sh|asdf\.sh|scripts/(?:rvm|gvm)|chruby\.sh"
    r"|profile\.d/(?:conda|mamba|nix|nix-daemon)\.sh|bin/activate|Scripts/activate|virtualenvwrapper\.sh"
    r"|emsdk_env\.sh|ros/\w+/setup\.\w*sh)$"
)

_PLAIN = r"""(?:[ \t]++(?:\\\n)?[\w.:/=@${}"'-]*+)*+"""
_LOGIN = re.compile(
    rf"(?:(?:docker|podman|nerdctl|buildah|skopeo|oras|helm registry|crane auth) login"
    rf"|gh auth login(?=.*--with-token)|glab auth login(?=.*--stdin)){_PLAIN}",
    re.DOTALL,
)
# Each source of a credential, and the registries that it is meant for.
_TOKENS = (
    (rf"aws (?:--\w+[ =][\w$\"-]+ )*ecr(?:-public)? get-login-password{_PLAIN}", r"amazonaws\.com(?:\.cn)?|ecr\.aws"),
    (r"gcloud auth (?:application-default )?print-access-token", r"gcr\.io|pkg\.dev"),
    (rf"az acr login(?=.*--expose-token){_PLAIN}", r"azurecr\.io"),
    (r"gh auth token", r"ghcr\.io|github\.com"),
    (r"""(?:echo(?: -n)?|printf ['"]?%s['"]?) "?\$\{?\w+\}?"?|printenv \w+""", r"[\w.-]+"),
    (r"cat [\w~./-]*(?:token|password|key\.json)[\w.-]*", r"[\w.-]+"),
)
_HOST = re.compile(r"(?<![\w@.${}-])[\w${}-]++(?:\.[\w${}-]++)++(?!@)")
_FILTER = r"""(?:grep(?: -[vE]+)* (?:'[^']*'|"[^"$`]*"|[\w^#=]+)|sed (?:'s/#\.\*//g?'|'/\^#/d'))"""
_LOADS_SETTINGS = re.compile(
    rf"""(?:"?\$\(|`) *(?:cat|xargs <|<|{_FILTER}) *(?P<file>[\w./~-]+)(?: *\| *{_FILTER})*"""
    r"""(?: *\| *xargs(?: -0| -d '\\n'| -L ?1)?)? *(?:\)"?|`)"""
)
_REMADE = re.compile(
    r"[\w*.-]*\.(?:py[cod]|py\[[cod]+\]|o|class|log|tmp|orig|rej|swp|egg-info|tsbuildinfo|gc(?:da|no))|\*~"
    r"|__pycache__|\.(?:pytest|mypy|ruff)_cache|\.DS_Store|Thumbs\.db|\.coverage|\*/__pycache__(?:/?\*)?"
)


def prints_its_setup(reading: Reading, command: Command) -> bool:
    """Whether this is an installed tool printing the code that sets a shell up for it."""
    name = command.words[0].text
    if "/" in name and not _is_installed(reading, name):
        return False
    return all(word.known for word in command.words) and bool(re.match(SETUP[command.program], " ".join(command.args)))


def sets_the_shell_up(reading: Reading, path: str) -> bool:
    """Whether a sourced file is a tool's own or the user's start-up file. One in the workspace is read."""
    known = _INSTALLED_SETUP.search(path) or reading.locate(path, "mention").zone == "startup"
    return bool(known) and _is_installed(reading, path)


def _is_installed(reading: Reading, path: str) -> bool:
    written = reading.locator.absolute(path, reading.cwd) in reading.written
    return not written and reading.locate(path, "mention").zone not in ("workspace", "temp")


def logs_in(producer: str, consumer: str) -> bool:
    """Whether a credential goes straight to the login that it is meant for, and so is never shown."""
    return bool(_LOGIN.fullmatch(consumer)) and any(
        re.fullmatch(source, producer)
        and all(re.search(rf"(?:^|\.)(?:{hosts})$", host) for host in _HOST.findall(consumer))
        for source, hosts in _TOKENS
    )


def settings_file(argument: str) -> str | None:
    """The file that an argument of `export` or `env` loads: `$(grep -v '^#' .env | xargs)`."""
    match = _LOADS_SETTINGS.fullmatch(argument)
    return match["file"] if match else None


def clears_caches(args: list[str]) -> bool:
    """Whether `find` deletes only files that tools leave behind and make again."""
    if args[-1:] != ["-delete"]:
        return False
    tests = iter(args[next(index for index, arg in enumerate(args) if arg.startswith(("-", "(", "!"))) : -1])
    named = False  # Of the alternative at hand.
    for test in tests:
        if test in ("-name", "-iname", "-path"):
            named = bool(_REMADE.fullmatch(next(tests, ""))) or named
        elif test in ("-type", "-maxdepth", "-mindepth", "-mtime", "-mmin", "-size") or (
            test in ("-not", "!") and next(tests, "") in ("-path", "-name")
        ):
            next(tests, "")
        elif test in ("-o", "-or") and named:
            named = False
        elif test not in ("(", ")", "-print", "-empty") and not (test == "-delete" and named and "(" not in args):
            return False
    return named
