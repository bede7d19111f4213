"""The part of a shell command that a grant is for, and the files that it takes its orders from."""

import posixpath
import re
import shlex

from .._types import Step

# No word here can expand, redirect or start another command.
_PLAIN = r"""(?:[\w@%+=:,./*^~-]|'[^']*+'|"[^"$`\\]*+")++"""
_MESSAGE = r"""\"\$\(cat <<'EOF'\n(?:(?!EOF\n)[^\n]*+\n)*+EOF\n\s*+\)\""""
_WORDS = rf"(?:[ \t]++(?:2>&1|{_MESSAGE}|{_PLAIN}))*+[ \t]*+"
# Nothing that could choose where a later command acts, as `cd`, `export`, `git switch` and `kubectl config` do.
_HARMLESS = (
    r"(?:echo|ls|pwd|true|sleep|date|git (?:status|diff|log|show|add|commit|fetch)|pytest|mypy|tsc|ruff check"
    r"|(?:npm|pnpm|yarn)(?: run)? (?:test|build|lint)|(?:cargo|go|make) (?:test|build|check|lint))"
)
_FILTER = r"(?:head|tail|grep|wc|cat|jq)"
_BEFORE = rf"\A{_HARMLESS}{_WORDS}(?:&&|;|\n)\s*+"
_AFTER = rf"(?:(?:&&|\|\||;|\n)\s*+{_HARMLESS}{_WORDS}|(?<!\|)\|\s*+{_FILTER}{_WORDS}|(?<=[ \t])2>&1)\Z"
_LONGEST, _MOST_NEIGHBOURS = 4000, 12  # A longer command is taken whole.

_SHELLS = ("shell", "powershell", "cmd")
_SCRIPT = r"(?i)[^:]+\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|bat|cmd|sql)"
_MANIFEST = r"(?i)[^:]+\.(?:ya?ml|json|toml|tfvars|tfplan|hcl|sql|env|conf|ini|csv|txt)"
_INTERPRETER = r"(?:ba|z|da)?sh|source|\.|python[\d.]*|node|tsx|deno|bun|ruby|perl|php|pwsh|powershell"
_FILE_FLAGS = frozenset("-f --file --filename --values -var-file --env-file --config --template-file --input".split())
_TASKS = r"(?:make|just|task|(?:npm|pnpm|yarn|bun) run)\b"


def essential(command: str) -> str:
    """Less the harmless commands before and after it."""
    rest = command.strip()
    for _ in range(_MOST_NEIGHBOURS if len(rest) <= _LONGEST else 0):
        found = re.search(_BEFORE, rest) or _last(rest)
        if not found or not (left := (rest[: found.start()] + rest[found.end() :]).strip()):
            break
        rest = left
    return rest


def _last(command: str) -> re.Match[str] | None:
    """What only looks like a last command may be the end of a heredoc, a comment or a quoted text."""
    if "<<" in command or "#" in command or not (found := re.search(_AFTER, command)):
        return None
    try:
        shlex.split(command[: found.start()])
    except ValueError:
        return None
    return found


def is_decided_late(step: Step) -> bool:
    """Whether a variable or another command's output says what the step acts on."""
    if any(use.zone == "unknown" for use in step.paths) or any("$" in wrapper for wrapper in step.setting):
        return True
    return step.kind in _SHELLS and bool(
        re.search(r"%\w+%|!\w+!" if step.kind == "cmd" else r"\$[\w({@*]|`", step.text)
    )


def takes_output(command: str) -> bool:
    """Whether another command's output becomes part of it, perhaps in a header or a body that no step shows."""
    return bool(re.search(r"\$\(|<\(|`", re.sub(r"""'[^']*+'|("[^"]*+")""", r"\1", command)))


def fed(command: str) -> list[str]:
    """The files that it gets through `<`, `cat` or `@`, which its steps may leave out."""
    names = re.findall(r"""(?:(?<!<)<[ \t]*+|\bcat[ \t]++|(?<![\w.-])@)["']?([\w./~-]++)""", command[:_LONGEST])
    return [name for name in names if _is_input(name)]


def _is_input(name: str) -> bool:
    return bool(re.fullmatch(_MANIFEST, name) or re.fullmatch(_SCRIPT, name))


def runs_a_task(step: Step) -> bool:
    return step.kind in _SHELLS and bool(re.match(_TASKS, step.text))


def inputs(step: Step) -> list[str]:
    """The scripts and manifests that a command names, as it names them."""
    if step.kind not in _SHELLS or not step.words:
        return []
    first, words = step.text.partition(" ")[0], step.words[1:]
    named = [first] if first.startswith(("./", "../")) or re.fullmatch(_SCRIPT, first) else []
    if re.fullmatch(_INTERPRETER, step.program):
        named += [word for word in words if re.fullmatch(_SCRIPT, word)][:1]
    parts = [part for word in words for part in (word.split("=", 1) if word.startswith("-") else [word])]
    for before, part in zip(["", *parts], parts, strict=False):
        file = part.removeprefix("file://")
        given = before in _FILE_FLAGS or file != part or step.program == "ansible-playbook"
        if given and _is_input(file):
            named.append(file)
    changed = {posixpath.basename(use.path) for use in step.paths if use.access in ("write", "delete")}
    return [name for name in named if posixpath.basename(name) not in changed]


def folders(command: str, cwd: str) -> list[str]:
    """Where the command may look for a file: its own directory, and each that it changes to."""
    found = [cwd]
    for name in re.findall(rf"\b(?:cd|pushd)[ \t]+({_PLAIN})", command)[:8]:
        found.append(posixpath.join(found[-1], posixpath.expanduser(name.strip("'\""))))
    return found
