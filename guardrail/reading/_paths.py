"""Normalise a path, say which zone it lies in, and look it up on this machine."""

import fnmatch
import functools
import hashlib
import os
import posixpath
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from .._types import Access, PathUse, Zone
from ._git import is_committed

_Answer = TypeVar("_Answer")
_ASCII_LOCALE = sys.getfilesystemencoding() == "ascii"
# Before a call's directory, these say that its paths are not this machine's own.
VIRTUAL, REMOTE = "virtual:", "remote:"


# The readers write `C:\Users` as `/c:/Users`. Git Bash, WSL and Cygwin have forms of their own, but outside Windows
# `/d` and `/mnt/d` are ordinary folders.
_DRIVE = r"(?:/[a-z]:|(?:/mnt|/cygdrive)?/c(?![^/]))"
_ANY_DRIVE = re.compile(r"(?i)(/mnt|/cygdrive|)/([a-z])(:?)(?![^/])")
_WINDOWS = re.compile(rf"(?i)/[a-z]:|/unc/|{_DRIVE}(?:/?$|/(?:Users|Windows|Program))|/cygdrive/")
_WRITTEN = re.compile(
    r"[A-Za-z]:(?![^\\/*])|\\\\\S|//(?:[?.]/|localhost/\w\$)"
    r"|~\\|%\w+%[\\/]|(?i:%userprofile%|\$\{?userprofile\b)"
)
_REWRITES = (
    (r"^//[?.]/(?:physicaldrive(\d+)|[a-z]:)$", r"/dev/disk\1"),
    (r"^//[?.]/unc/", "//"),
    (r"^//[?.]/", ""),
    (r"^//(?:localhost|127\.0\.0\.1)/([a-z])\$", r"\1:"),
    (r"^//wsl(?:\$|\.localhost)/[^/]+/?", "/"),
    (r"^//", "/unc/"),
    (r"^(?:%userprofile%|\$userprofile|\$\{userprofile\})", "~"),
    (r"^%appdata%", "~/AppData/Roaming"),
    (r"^%localappdata%", "~/AppData/Local"),
    (r"^%te?mp%", "~/AppData/Local/Temp"),
    (r"^%(?:windir|systemroot)%", "c:/Windows"),
    (r"^%(\w+)%", r"$\1"),
)
_KNOWN_NAMES = "Users/Windows/System32/Program Files/Program Files (x86)/ProgramData/AppData/Local/Roaming/Temp/.git"
_SHORT_NAMES = {"progra~1": "Program Files", "progra~2": "Program Files (x86)", "progra~3": "ProgramData"}


def _is_windows(path: str) -> bool:
    return bool(_WINDOWS.match(path))


def _to_posix(path: str) -> str:
    if not _WRITTEN.match(path):
        return path
    path = path.replace("\\", "/")
    for pattern, replacement in _REWRITES:
        path = re.sub(pattern, replacement, path, flags=re.IGNORECASE)
    return f"/{path[0].lower()}:/{path[2:].lstrip('/')}".rstrip("/") if path[1:2] == ":" else path


def to_native(path: str, system: str | None = None) -> str:
    """The form that this machine's disk takes. Outside Windows, a drive is where WSL mounts it."""
    if not path.isascii() and _ASCII_LOCALE:  # Names on disk are UTF-8 all the same.
        path = os.fsdecode(path.encode(errors="surrogateescape"))
    if not path.startswith("/"):
        return path
    drive = _ANY_DRIVE.match(path)
    if (system or os.name) != "nt":
        return f"/mnt/{drive[2]}{path[drive.end() :]}" if drive and drive[3] else path
    if drive:
        path = f"{drive[2].upper()}:{path[drive.end() :] or '/'}"
    return re.sub("^/unc/", "//", path).replace("/", "\\")


def _from_native(path: str) -> str:
    if not path.isascii() and _ASCII_LOCALE:
        path = os.fsencode(path).decode(errors="surrogateescape")
    return re.sub(r"^/mnt/([a-z])(?![^/])", r"/\1:", _to_posix(path))


def _each_path(holder: _Answer, convert: Callable[[str], str]) -> _Answer:
    """Convert a path, the paths in a sequence, or the keys of a mapping."""
    result: Any = holder
    if isinstance(holder, str):
        result = convert(holder)
    elif isinstance(holder, dict):
        result = {_each_path(key, convert): value for key, value in holder.items()}
    elif isinstance(holder, tuple | list):
        result = type(holder)(_each_path(item, convert) for item in holder)
    return result  # type: ignore[no-any-return]


class _Spelling:
    """Windows takes a drive in several forms and a name in any case. This picks one, so that paths can be compared."""

    def __init__(self, cwd: str, known: Iterable[str]) -> None:
        self._drive = _ANY_DRIVE.match(cwd) if _is_windows(cwd) else None
        self._known = (*known, cwd, _KNOWN_NAMES)
        self._names: dict[str, str] = {}

    def __call__(self, path: str) -> str:
        drive = _ANY_DRIVE.match(path)
        if not (_is_windows(path) or (drive and self._drive)):
            return path
        if not self._names:
            parts = (part for folder in self._known for part in _to_posix(folder).split("/"))
            self._names = {part.lower(): part for part in parts} | _SHORT_NAMES
        form = self._drive or drive
        root = f"{form[1].lower()}/{drive[2].lower()}{form[3]}" if drive and form else ""
        # A name's trailing dots and spaces, and its default stream, make no difference.
        names = path[drive.end() if drive else 0 :].removesuffix("::$DATA").split("/")
        names = [name.rstrip(". ") or name for name in names]
        return root + "/".join(self._names.get(name.lower(), name) for name in names)


_spelling = functools.lru_cache(maxsize=64)(_Spelling)


class Disk:
    """All that reading one call asks of this machine. The answers are kept, to tell later whether they still hold."""

    def __init__(self) -> None:
        self._scripts: list[tuple[str, int, str | None]] = []
        self._answers: dict[tuple[Callable[..., Any], tuple[Any, ...]], Any] = {}

    def ask(self, question: Callable[..., _Answer], *about: Any) -> _Answer:
        """The question gets each path in the disk's own form, and the answer has them in ours."""
        given, about = about, _each_path(about, to_native)
        if (question, about) not in self._answers:
            self._answers[question, about] = question(*about)
        answer: _Answer = self._answers[question, about]
        return answer if given == about else _each_path(answer, _from_native)

    def real(self, path: str) -> str:
        return str(self.ask(os.path.realpath, path))

    def script(self, path: str, most_bytes: int) -> bytes | None:
        body = read_start(path, most_bytes)
        self._scripts.append((path, most_bytes, _digest(body)))
        return body

    def committed(self, folder: str, path: str, body: bytes) -> bool:
        return self.ask(is_committed, folder, path, body)

    def digests(self) -> list[tuple[str, str]]:
        """Each file that was read, with its true SHA-256. A file may hold a secret, so these are never shown."""
        return sorted({(path, digest) for path, _, digest in self._scripts if digest})

    def unchanged(self) -> bool:
        return all(_digest(read_start(path, most)) == digest for path, most, digest in self._scripts) and all(
            question(*about) == answer for (question, about), answer in self._answers.items()
        )


def _repository(folder: str) -> str | None:
    """The nearest folder with a `.git`, which is a file in a worktree or a submodule."""
    while not os.path.lexists(f"{folder}/.git"):
        if folder == (folder := os.path.dirname(folder)):  # noqa: PTH120
            return None
    return folder


def _digest(body: bytes | None) -> str | None:
    return None if body is None else hashlib.sha256(body).hexdigest()


def read_start(path: str, most_bytes: int) -> bytes | None:
    """Up to one byte more than the limit of a regular file, else None. A pipe would hang the reader."""
    try:
        if not Path(path := to_native(path)).is_file():
            return None
        with Path(path).open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError:
        return None


_HOME = re.compile(rf"{_DRIVE}?(?:/home/[^/]+|/Users/[^/]+|/root)(?=/|$)")
_TEMP = re.compile(
    r"(?:/private)?(?:/tmp|/var/tmp|/var/folders|/dev/shm)(?:/|$)|.*/(?:AppData/Local|Windows|[a-z]:)/Temp(?:/|$)"
)
_SYSTEM_NAMES = (
    r"(?:etc|usr|bin|sbin|lib\d*|boot|var|opt|sys|proc|run|dev|System|Library|Applications"
    r"|Windows(?:/System32)?|Program Files[^/]*|ProgramData)"
)
_SYSTEM = re.compile(rf"(?!{_DRIVE}/dev)(?:{_DRIVE}|/private)?(?:/?$|/{_SYSTEM_NAMES}(?:/|$))")
_WHOLE = re.compile(rf"~|(?!{_DRIVE}/dev){_DRIVE}?(?:/?|/(?:{_SYSTEM_NAMES}|home|Users))")
_HARMLESS_DEVICE = re.compile(r"/dev/(?:null|zero|u?random|std(?:in|out|err)|tty|fd/\d+)")
_DISK = re.compile(r"/dev/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|mapper/|dm-)")
_EVERYTHING = re.compile(r"(?:/(?:\*{1,2}|\.\*|\*\.\*))+$")
_CREDENTIALS = re.compile(
    r"(?:^|/)(?:\.ssh|\.gnupg|\.aws|\.azure|\.kube|\.password-store|\.config/gcloud|Keychains|run/secrets)(?:/|$)"
    r"|(?:^|/)(?:\.env(?:\.[\w.*-]+|\*)?|[\w-]+\.env|\.netrc|\.pgpass|\.my\.cnf|\.npmrc|\.pypirc|\.git-credentials"
    r"|\.vault-token|\.docker/config\.json|gh/hosts\.yml|id_(?:rsa|dsa|ecdsa|ed25519)\*?|kubeconfig|\.?credentials"
    r"|(?:\.?credentials|secrets?|service[-_]account[\w-]*)\.(?:json|ya?ml|toml)|etc/g?shadow|proc/[^/]+/environ"
    r"|[^/]+\.(?:pem|key|p12|pfx|jks|keystore|kdbx|tfstate))$"
    r"|/AppData/\w+/(?:Microsoft/(?:Credentials|Protect|Vault|UserSecrets)|gcloud|gnupg)(?:/|$)|/Login Data$"
    r"|/(?:GitHub CLI/hosts\.yml|pgpass\.conf|_netrc|System32/config/S(?:AM|ECURITY|YSTEM)|[^/]+\.ppk)$",
    re.IGNORECASE,
)
_NOT_SECRET = re.compile(
    r"(?:\.(?:pub|example|sample|template|dist)|/known_hosts|\.(?:ssh|aws)/config|(?:cert|chain|ca|public)\.pem"
    r"|/(?:process|example|sample)\.env)$"
)
_CREDENTIAL_NAMES = (".env", ".ssh", ".aws", ".netrc", ".pgpass", "id_rsa", "id_ed25519")
_STARTUP = re.compile(
    r"(?:~|/etc)/(?:\.?(?:bashrc|bash\.bashrc|bash_profile|bash_login|bash_logout|profile|zshrc|zshenv|zprofile|zlogin)$"
    r"|\.config/(?:fish|autostart|systemd)/|profile\.d/|Library/LaunchAgents/)"
    r"|(?i:.*/Start Menu/Programs/Startup(?:/|$)|.*/(?:Windows)?PowerShell/(?:[^/]+/)?[^/]*profile\.ps1$)"
)
_VCS = re.compile(r"/\.(?:git|hg|svn)(?:/|$)")
_GLOB = re.compile(r"[*?[]")
_LONGEST_PATH = 4096


def _inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def _with_tilde(path: str, own_home: str) -> str:
    if own_home != "/" and _inside(path, own_home):
        return "~" + path[len(own_home) :]
    home = _HOME.match(path)
    return "~" + path[home.end() :] if home else path


@functools.lru_cache(maxsize=64)
def _guarded_forms(guarded: tuple[str, ...], workspace: str, own_home: str, spelled: _Spelling) -> tuple[str, ...]:
    """Leave out a folder that holds the workspace, as that would forbid all work. Its files are listed singly too."""
    paths = (spelled(_to_posix(path)) for path in guarded)
    return tuple(_with_tilde(path, own_home) + "/" for path in paths if not _inside(workspace, path))


class Locator:
    """Places paths for one call. With no disk it never looks at this machine."""

    def __init__(self, cwd: str, workspace: str | None, home: str, guarded: tuple[str, ...], disk: Disk | None) -> None:
        self._top = ""  # The folder that `/` means to a virtual file system.
        self._places: dict[PathUse, str] = {}
        if cwd == VIRTUAL:
            cwd, workspace, disk = f"{VIRTUAL}/workspace", None, None
        elif cwd == REMOTE:
            cwd += workspace or "/workspace"
        virtual, disk = cwd.startswith(VIRTUAL), None if cwd.startswith(REMOTE) else disk
        cwd = cwd.removeprefix(VIRTUAL).removeprefix(REMOTE)
        self.disk = disk
        self.on_windows = _is_windows(_to_posix(cwd))
        self._spelled = _spelling(_to_posix(cwd), (*guarded, home, workspace or ""))
        self._own_home = self._spelled(_to_posix(home))
        self.home = self._own_home
        self.cwd = self.absolute(cwd, "/") or "/"
        if home_of_cwd := _HOME.match(self.cwd):
            self.home = home_of_cwd[0]
        root = self.absolute(workspace, self.cwd) if workspace else self._project()
        self.workspace = None if root is None or self._tilde(root) in ("/", "~", "/home", "/Users") else root
        self._roots = [self.workspace] if self.workspace else []
        self._guarded = _guarded_forms(guarded, root or "/", self._own_home, self._spelled)
        self._top = self.cwd if virtual else ""

    def _project(self) -> str:
        """A repository of dotfiles, or of a system's settings, is nobody's project."""
        root = self.repository(self.cwd)
        return self.cwd if not root or _WHOLE.fullmatch(self._tilde(root)) or _TEMP.fullmatch(root) else root

    def repository(self, folder: str) -> str | None:
        root = self.disk.ask(_repository, folder) if self.disk and len(folder) < _LONGEST_PATH else None
        return root and self._spelled(root)

    def where(self, use: PathUse) -> str | None:
        """The absolute path behind one that was located, if it is known."""
        return self._places.get(use)

    def absolute(self, raw: str, cwd: str | None) -> str | None:
        """Return None where the path depends on something that is not known."""
        joined = self._joined(raw, cwd)
        return None if joined is None else self._spelled("/" + posixpath.normpath(joined).lstrip("/"))

    def _joined(self, raw: str, cwd: str | None) -> str | None:
        raw = _to_posix(raw.replace("/", "\\") if self.on_windows and re.match(r"//[^/]{2}", raw) else raw)
        if self.on_windows:
            raw = raw.replace("\\", "/")
        if raw.startswith("~"):
            user, slash, rest = raw[1:].partition("/")
            raw = (f"/home/{user}" if user else self.home) + slash + rest
        if raw.startswith("/") and "/.." in raw and (drive := re.match("/[a-z]:", raw)):  # A drive has no parent.
            return drive[0] + posixpath.normpath(raw[3:])
        if raw.startswith("/"):
            return self._top + raw if self._top and not _inside(raw, self._top) else raw
        return None if cwd is None or raw.startswith(("$", "`")) else f"{cwd}/{raw}"

    def locate(self, raw: str, cwd: str | None, access: Access, *, follow: bool = True) -> PathUse:
        path = self.absolute(raw, cwd)
        if path is None:
            return PathUse(path=raw, zone="credentials" if self._is_credential("/" + raw) else "unknown", access=access)
        use = self._place(path, access)
        if follow and self.disk and len(path) < _LONGEST_PATH and not path.startswith(("/dev/", "/proc/")):
            real = self._spelled(_real(self.disk, self._joined(raw, cwd) or path, access))
            # A link may add danger, but a file that is named as a credential stays one.
            if real != path and use.zone in ("workspace", "temp", "home", "outside"):
                self._roots[1:] = map(self.disk.real, self._roots[:1])  # The workspace may be behind a link too.
                return self._place(real, access)
        return use

    def shorten(self, text: str) -> str:
        """Write the workspace as `.` and a home directory as `~`, wherever a word starts with one."""
        if self.workspace and _inside(text, self.workspace):
            return text[len(self.workspace) + 1 :] or "."
        return self._tilde(text)

    def _tilde(self, path: str) -> str:
        return _with_tilde(path, self._own_home)

    def _place(self, path: str, access: Access) -> PathUse:
        base = _EVERYTHING.sub("", path[-200:]) if len(path) < 200 else path
        root = next((root for root in self._roots if _inside(path, root)), None)
        shown = (path[len(root) + 1 :] or ".") if root else self._tilde(path)
        whole = base in self._roots or bool(_WHOLE.fullmatch(self._tilde(base)))
        use = PathUse(path=shown, zone=self._zone(path, base or "/", root, access, whole), access=access, whole=whole)
        self._places[use] = path
        return use

    def _zone(self, path: str, base: str, root: str | None, access: Access, whole: bool) -> Zone:
        short = self._tilde(path)
        if self._is_guarded(short, holding=access == "delete" and not whole):
            return "guard"
        if self._is_credential(path):
            return "credentials"
        if _STARTUP.match(short):
            return "startup"
        if _VCS.search(path):
            return "vcs"
        if root:
            return "workspace"
        # A home directory may lie in the temp directory, as in a sandbox.
        if _TEMP.match(path if _TEMP.fullmatch(self._own_home) else short) or _HARMLESS_DEVICE.fullmatch(path):
            return "temp"
        if _DISK.match(path):
            return "device"
        if short.startswith("~") or re.fullmatch(rf"{_DRIVE}?/(?:home|Users)", base):
            return "home"
        return "system" if _SYSTEM.match(base) else "outside"

    def _is_guarded(self, path: str, *, holding: bool) -> bool:
        """Whether the path or glob names a guarded file or, with `holding`, a folder above one."""
        if not _GLOB.search(path):
            return f"{path}/".startswith(self._guarded) or (holding and any(_inside(g, path) for g in self._guarded))
        parts = path.split("/")
        for own in self._guarded:
            own_parts = own.split("/")[:-1]
            if (holding or len(parts) >= len(own_parts)) and all(map(fnmatch.fnmatchcase, own_parts, parts)):
                return True
        return False

    @staticmethod
    def _is_credential(path: str) -> bool:
        if _CREDENTIALS.search(path):
            return not _NOT_SECRET.search(path)
        if not _GLOB.search(path):
            return False
        globs = [part for part in path.split("/") if len(part) > 2 and part[0] in ".i" and ("*" in part or "?" in part)]
        return any(fnmatch.fnmatchcase(name, glob) for glob in globs for name in _CREDENTIAL_NAMES)


def _real(disk: Disk, path: str, access: Access) -> str:
    folder, name = posixpath.split(path)
    if access == "delete" and name not in ("", ".", ".."):
        # Removing a link leaves its target alone.
        return posixpath.join(disk.real(folder), name)
    return disk.real(path)


def path_facts(paths: Iterable[PathUse]) -> set[str]:
    facts = set()
    for use in paths:
        if use.zone == "credentials" and use.access != "mention":
            facts.add("credentials")
        if use.access in ("write", "delete") and use.path.startswith(("/", "~")) and use.zone != "temp":
            facts.add("outside_workspace")
    return facts
