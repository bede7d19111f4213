"""What keeps a host from running a hook that is in its settings. Each is told as a cause and its remedy."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import platformdirs

from .._hosts import CODEX, COPILOT, GEMINI, Host
from . import _places
from ._installed import Installed
from ._places import content, hook_files, parse, read, setting, user_file

_SUPPORT = "/Library/Application Support"
_CODEX_EVENTS = {"PreToolUse": "pre_tool_use", "PostToolUse": "post_tool_use", "UserPromptSubmit": "user_prompt_submit"}


def obstacles(host: Host, one: Installed, project: Path) -> list[str]:
    """For a host that is started in this folder, with this process's environment."""
    found = list(_OF_HOST[host.name](host, one, project)) if host.name in _OF_HOST else []
    if host.entry:
        document = parse(one.file, read(one.file))
        unread = sorted(document.liberties - ({"a comment"} if host is GEMINI else set()))
        unread += [
            f'the key "{key}"' for key in document.value if host is CODEX and key not in ("hooks", "description")
        ]
        if unread:
            verb = "cannot" if host in (CODEX, GEMINI) else "is not known to"
            found.append(f"{one.file} has {' and '.join(unread)}, which {host.title} {verb} read. Take that out.")
        frame = host.frame.items()
        found += [
            f'{one.file} lacks "{key}": {want}. Add it.' for key, want in frame if document.value.get(key) != want
        ]
    return found


def _is_the_users(host: Host, one: Installed) -> bool:
    return one.file in hook_files(host, None)


def _last_word(files: Iterable[Path], *keys: str) -> tuple[Any, Path | None]:
    """The value that counts, where each file overrides those before it."""
    told = [(value, file) for file in files if (value := setting(file, *keys)) is not None]
    return told[-1] if told else (None, None)


def _switched_off(files: Iterable[Path], *keys: str, off: bool) -> Iterator[str]:
    value, file = _last_word(files, *keys)
    if value is off:
        yield f"{file} sets {'.'.join(keys)} to {json.dumps(off)}. Take that out."


def _variables(*names: str) -> Iterator[str]:
    for name in names:
        if os.environ.get(name, "").lower() in ("1", "true"):
            yield f"{name} is set, so the hook is not loaded. Unset it."


def _claude(host: Host, _: Installed, project: Path) -> Iterator[str]:
    system = _places.system_folder("/etc/claude-code", f"{_SUPPORT}/ClaudeCode", "C:/Program Files/ClaudeCode")
    managed = [system / "managed-settings.json", *sorted(system.glob("managed-settings.d/*.json"))]
    yield from _switched_off([user_file(host), *hook_files(host, project)[::-1], *managed], "disableAllHooks", off=True)
    yield from _switched_off(managed, "allowManagedHooksOnly", off=True)
    yield from _variables("CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE")


def _codex(host: Host, one: Installed, project: Path) -> Iterator[str]:
    system = _places.system_folder("/etc/codex", "/etc/codex", "C:/ProgramData/OpenAI/Codex")
    config = user_file(host).with_name("config.toml")
    root = next((folder for folder in (project, *project.parents) if (folder / ".git").exists()), project)
    levels = (setting(config, "projects", str(folder), "trust_level") for folder in (project, root))
    trusted = next(filter(None, levels), None) == "trusted"
    own = [folder / ".codex" / "config.toml" for folder in (root, project) if trusted]
    for name in ("hooks", "codex_hooks"):
        layers = [system / "config.toml", config, *own, system / "requirements.toml"]
        yield from _switched_off(layers, "features", name, off=False)
    yield from _switched_off([system / "requirements.toml"], "allow_managed_hooks_only", off=True)
    if not trusted and not _is_the_users(host, one):
        yield f"Codex reads a project's hooks only once you trust the project. Start it in {project}, and do so."
    event = _CODEX_EVENTS.get(one.event, one.event.lower())
    keys = (f"{file}:{event}:{one.place[0]}:{one.place[-1]}" for file in (one.file, one.file.resolve()))
    state = next(filter(None, (setting(config, "hooks", "state", key) for key in keys)), None)
    if not isinstance(state, dict) or state.get("trusted_hash") != _codex_hash(event, one):
        yield "Codex skips a new or changed hook until you trust it. Start Codex, enter /hooks and trust the guard's."
    elif state.get("enabled") is False:
        yield "The hook is switched off in Codex. Start Codex, enter /hooks and switch it on."


def _codex_hash(event: str, one: Installed) -> str:
    """As Codex identifies the hook that was trusted."""
    command = (os.name == "nt" and one.hook.get("commandWindows")) or one.hook.get("command")
    hook = {"type": "command", "command": command, "timeout": 600, "async": False}
    hook |= {name: one.hook[name] for name in ("timeout", "async", "statusMessage") if one.hook.get(name) is not None}
    matcher = {"matcher": one.entry["matcher"]} if "matcher" in one.entry else {}
    identity = {"event_name": event, **matcher, "hooks": [hook]}
    text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"sha256:{hashlib.sha256(text.encode(errors='replace')).hexdigest()}"


def _gemini(host: Host, one: Installed, project: Path) -> Iterator[str]:
    usual = _places.system_folder("/etc/gemini-cli", f"{_SUPPORT}/GeminiCli", "C:/ProgramData/gemini-cli")
    system = Path(os.environ.get("GEMINI_CLI_SYSTEM_SETTINGS_PATH") or usual / "settings.json")
    defaults = Path(os.environ.get("GEMINI_CLI_SYSTEM_DEFAULTS_PATH") or system.with_name("system-defaults.json"))
    if not _gemini_trusts(project, [defaults, user_file(host), system]):
        yield f"Gemini CLI runs no hook in a folder that you have not trusted. Start it in {project}, and trust that."
    layers = [defaults, user_file(host), project / host.project_file, system]
    yield from _switched_off(layers, "hooksConfig", "enabled", off=False)
    name = one.hook.get("name") or one.hook.get("command")
    for file in layers:
        if isinstance(disabled := setting(file, "hooksConfig", "disabled"), list) and name in disabled:
            yield f"{file} lists the hook in hooksConfig.disabled. Take it out."


def _gemini_trusts(project: Path, layers: list[Path]) -> bool:
    told = os.environ.get("GEMINI_CLI_TRUST_WORKSPACE")
    if told == "false" or os.environ.get("GEMINI_RESTRICTED_MODE") == "true":
        return False
    if told == "true" or _last_word(layers, "security", "folderTrust", "enabled")[0] is False:
        return True
    file = os.environ.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or user_file(GEMINI).with_name("trustedFolders.json")
    for name, level in sorted(content(Path(file)).items(), key=lambda rule: -len(rule[0])):
        if project.resolve().is_relative_to((Path(name).parent if level == "TRUST_PARENT" else Path(name)).resolve()):
            return level in ("TRUST_FOLDER", "TRUST_PARENT")
    return False


def _copilot(_: Host, one: Installed, project: Path) -> Iterator[str]:
    home, own = user_file(COPILOT).parent.parent, project / ".github" / "copilot"
    layers = [home / "config.json", home / "settings.json", own / "settings.json", own / "settings.local.json"]
    for files in (layers, [one.file]):
        yield from _switched_off(files, "disableAllHooks", off=True)


def _vscode(_: Host, __: Installed, project: Path) -> Iterator[str]:
    user = platformdirs.user_config_path("Code", False, roaming=True) / "User"
    yield from _switched_off(
        [user / "settings.json", project / ".vscode" / "settings.json"], "chat.useHooks", off=False
    )


def _opencode(host: Host, one: Installed, _: Path) -> Iterator[str]:
    yield from _variables("OPENCODE_PURE", *([] if _is_the_users(host, one) else ["OPENCODE_DISABLE_PROJECT_CONFIG"]))


_OF_HOST: dict[str, Callable[[Host, Installed, Path], Iterator[str]]] = {
    "claude": _claude,
    "codex": _codex,
    "gemini": _gemini,
    "copilot": _copilot,
    "vscode": _vscode,
    "opencode": _opencode,
}
