"""What is known of a PowerShell value, and the variables that Windows sets."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from .._reading import Reading
from .._shell import Origin, Redirect, Shell, Stream, Word
from ._syntax import Node

_FOLDERS = {
    **dict.fromkeys(("userprofile", "home", "homepath"), "~"),
    **dict.fromkeys(("temp", "tmp"), "~/AppData/Local/Temp"),
    **dict.fromkeys(("windir", "systemroot", "windows"), "C:/Windows"),
    **dict.fromkeys(("programdata", "allusersprofile"), "C:/ProgramData"),
    **dict.fromkeys(("appdata", "applicationdata"), "~/AppData/Roaming"),
    **dict.fromkeys(("localappdata", "localapplicationdata"), "~/AppData/Local"),
    "programfiles": "C:/Program Files",
    "programfiles(x86)": "C:/Program Files (x86)",
    "systemdrive": "C:",
    "public": "C:/Users/Public",
    "onedrive": "~/OneDrive",
    "desktop": "~/Desktop",
    "mydocuments": "~/Documents",
    "startup": "~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup",
}
PROVIDER = re.compile(r"\w{2,}:")  # The registry, variables, certificates and the like.
_PATH = re.compile(r"(?:\.{1,2}|~|\$\w+|\$\u27e8.*\u27e9)\\|/\w.*\\|(?!HK)(?=.*\.)[\w.*@-]++(?:\\[\w.*@-]*+)++$")


def environment(reading: Reading, name: str) -> Word:
    """An unknown one is written as in a POSIX shell, so that the same rules on secrets hold."""
    if name.lower() in ("homedrive", "comspec"):
        return Word("cmd" if name.lower() == "comspec" else "")
    if name.lower() == "username":
        return Word(reading.locator.home.rpartition("/")[2])
    folder = _FOLDERS.get(name.lower())
    return Word(folder.replace("~", reading.locator.home)) if folder else Word(f"${name}", known=False)


def slashed(path: str) -> str:
    """The argument of a cmdlet, with slashes if it names a file."""
    path = re.sub(r"(?i)^(?:[\w.]+\\)?FileSystem::", "", path)
    return path if PROVIDER.match(path) else path.replace("\\", "/")


def for_program(word: Word) -> Word:
    """With slashes, if it is surely a path. A pattern or a registry key keeps its backslashes."""
    return word._replace(text=word.text.replace("\\", "/")) if _PATH.match(word.text[:1000]) else word


@dataclass(frozen=True)
class Value:
    words: Sequence[Word] = ()  # Its items.
    label: str = ""  # The commands that made it.
    block: Node | None = None
    table: Mapping[str, "Value"] | None = None
    file: str | None = None  # Set when it is one file's content.
    files: bool = False  # Its items are files, and may be globs.
    array: bool = False  # Adding to it appends, however few items it has.

    @classmethod
    def of(cls, text: str) -> "Value":
        return cls([Word(text)])

    @classmethod
    def printed(cls, stream: Stream) -> "Value":
        return cls([Word.output_of(stream)] if stream.text != "" else [], stream.label, file=stream.file)

    @classmethod
    def unknown(cls, label: str, *sources: "Value") -> "Value":
        """What is computed from a download or a secret still counts as one."""
        origins = frozenset(origin for source in sources for word in source.words for origin in word.origins)
        return cls.printed(Stream(None, label[:200], origins))

    @classmethod
    def together(cls, values: Sequence["Value"]) -> "Value":
        values = [value for value in values if value.words]
        if len(values) == 1:
            return values[0]
        return cls(
            [word for value in values for word in value.words], files=all(value.files for value in values), array=True
        )

    @property
    def word(self) -> Word:
        return Word.join(self.words, " ")

    @property
    def stream(self) -> Stream:
        word = Word.join(self.words, "\n")
        text = word.as_code("shell") + "\n" if word.known or not self.label else None
        return Stream(None if self.files else text, self.label, word.origins, self.file)

    def marked(self, origin: Origin) -> "Value":
        return replace(self, words=[word._replace(origins=word.origins | {origin}) for word in self.words])


class Argument(NamedTuple):
    flag: str
    value: Value | None  # With a flag, only what follows its colon.


class Host(Protocol):
    """What a cmdlet or a method needs of the session that it runs in."""

    reading: Reading
    shell: Shell
    functions: dict[str, Node]
    aliases: dict[str, Word]
    locations: list[str | None]

    def variable(self, written: str) -> Value: ...
    def set(self, written: str, value: Value) -> None: ...
    def each(self, items: Value) -> Iterator[Value]: ...
    def cmdlet(self, name: str, *arguments: Value | str) -> Value: ...
    def redirected(self, output: Value, redirects: list[Redirect]) -> Value: ...
    def script(self, source: str, arguments: Sequence[Argument] = (), path: str = "", *, dot: bool = True) -> Value: ...
    def call(
        self, block: Node, arguments: Sequence[Argument] | None, item: Value | None = None, *, dot: bool = False
    ) -> Value: ...
