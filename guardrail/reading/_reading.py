"""The state of reading one call: the steps so far, what they are wrapped in, and how near the limits they are."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from .._types import Access, PathUse, Script, Step
from ._erasures import erasures
from ._limits import Limits, OverLimit, clean
from ._paths import Locator, path_facts
from ._secrets import REDACTED, Redactor

CodeReader = Callable[["Reading", str], None]

_SHEBANG = re.compile(r"#![^\n]*?\b(?:(?P<python>python)[\d.]*|(?P<shell>(?:ba|z|da|k)?sh))\b")
_REMOTE_FACTS = frozenset({"remote", "in_container"})
# Loops and functions are unrolled, so the work is bounded apart from the number of distinct steps.
_VISITS_PER_STEP = 40
_GROWTH = 8


class Reading:
    def __init__(self, locator: Locator, limits: Limits, redactor: Redactor, readers: Mapping[str, CodeReader]) -> None:
        self.locator = locator
        self.limits = limits
        self.redactor = redactor
        self.cwd: str | None = locator.cwd
        self.written: dict[str, str | None] = {}  # Files that this call writes, and their bodies where known.
        self.steps: dict[Step, None] = {}
        self._readers = readers
        self._setting: tuple[str, ...] = ()
        self._facts: frozenset[str] = frozenset()
        self._host = ""
        self._script: Script | None = None
        self._running: list[str] = []
        self._gave_up = False
        self._depth = 0
        self._visits = 0
        self._characters = 0

    def add(
        self, kind: str, text: str, *, facts: Iterable[str] = (), paths: Iterable[PathUse] = (), **fields: Any
    ) -> None:
        self.spend(len(text))
        redact = self.redactor.text
        paths = tuple(use.model_copy(update={"path": redact(use.path)}) for use in dict.fromkeys(paths))
        redacted = redact(text)
        if "words" in fields:
            fields["words"] = tuple(self.redactor.words(fields["words"]))
        if REDACTED in redacted or len(text) > 200:
            fields["tables"] = tuple(map(redact, fields.get("tables", ())))
            fields["program"] = redact(fields.get("program", ""))
        for name in ("unvouched", "unreadable", "host"):
            if fields.get(name):
                fields[name] = redact(fields[name])
        fields["host"] = fields.get("host") or self._host
        erased = erasures(kind, text, fields.get("program", ""), fields.get("words", ()), fields.get("method", ""))
        step = Step(
            kind=kind,
            text=redacted,
            facts=tuple(sorted(self._facts.union(facts, erased, path_facts(paths)))),
            paths=paths,
            setting=self._setting,
            script=self._script,
            **fields,
        )
        self.steps[step] = None
        if len(self.steps) > self.limits.steps:
            raise OverLimit(f"the call has more than the limit of {self.limits.steps} steps")

    def unreadable(self, kind: str, text: str, why: str) -> None:
        self.add(kind, self.redactor.text(text)[:200], facts=["unreadable"], unreadable=why)

    def spend(self, characters: int) -> None:
        """Count work, so that variables and loops cannot grow a short call without bound."""
        self._characters += characters
        if self._characters > self.limits.argument_bytes * _GROWTH:
            raise OverLimit(f"the call expands to far more than the limit of {self.limits.argument_bytes:,} bytes")

    def visit(self) -> None:
        self._visits += 1
        if self._visits > self.limits.steps * _VISITS_PER_STEP:
            raise OverLimit(f"the call repeats its way far past the limit of {self.limits.steps} steps")

    def locate(self, raw: str, access: Access) -> PathUse:
        return self.locator.locate(raw, self.cwd, access, follow=not self._facts & _REMOTE_FACTS)

    def sensitive(self, candidates: Iterable[str], access: Access = "mention") -> list[PathUse]:
        """Of strings that may not be paths on this machine at all, only the sensitive ones count."""
        uses = (self.locate(raw, access) for raw in candidates)
        return [use for use in uses if use.zone in ("credentials", "guard", "startup")]

    def write(self, raw: str, body: str | None, *, append: bool = False) -> None:
        """Remember a file's new body, in case the same call runs it."""
        if path := self.locator.absolute(raw, self.cwd):
            before = self.body_of(raw) if append and body is not None else ""
            self.written[path] = None if body is None else (before or "") + body

    def body_of(self, raw: str) -> str | None:
        """The text of a file as it will be when the call reaches this point, where that is known."""
        path = self.locator.absolute(raw, self.cwd)
        if path is None or path in self.written:
            return self.written.get(path or "")
        body = self._from_disk(path)
        if body is None or len(body) > self.limits.argument_bytes:
            return None
        self.spend(len(body))
        return clean(body.decode("utf-8-sig", "replace"))

    def _from_disk(self, path: str) -> bytes | None:
        return self.locator.disk.script(path, self.limits.argument_bytes) if self.locator.disk else None

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        try:
            if self._depth > self.limits.nesting:
                raise OverLimit(f"the call is nested deeper than the limit of {self.limits.nesting}")
            yield
        finally:
            self._depth -= 1

    @contextmanager
    def within(self, setting: str = "", fact: str = "", *, host: str = "") -> Iterator[None]:
        """Wrap the steps added inside: `within("as root", "as_root")`."""
        saved = self._setting, self._facts, self._host
        if setting and (setting := self.redactor.text(setting)) not in self._setting:
            self._setting += (setting,)
        if fact:
            self._facts |= {fact}
        self._host = host or self._host
        try:
            yield
        finally:
            self._setting, self._facts, self._host = saved

    def code(self, language: str, source: str) -> None:
        """Read source code as another process would run it: its `cd` does not outlive it."""
        self.spend(len(source))
        cwd = self.cwd
        with self.nested():
            self._readers.get(language, self._readers["code"])(self, source)
        self.cwd = cwd

    def run_file(self, raw: str, language: str | None, read: Callable[[str, str], None] | None = None) -> None:
        """Read the script that a step runs. With no language, its first line or its name decides."""
        path = self.locator.absolute(raw, self.cwd)
        if path is None or path in self._running:
            return
        self._running.append(path)
        try:
            if path not in self.written:
                self._run_from_disk(path, language, read or self.code)
            elif (body := self.written[path]) is not None:
                (read or self.code)(language or _language_of(path, body) or "code", body)
            elif language or path.endswith((".sh", ".py")):
                self.unreadable("shell", raw, "it runs a script that the same call downloads or generates")
        finally:
            self._running.pop()

    def _run_from_disk(self, path: str, language: str | None, read: Callable[[str, str], None]) -> None:
        body = self._from_disk(path)
        if body is None or b"\0" in body[:200]:
            return
        source = clean(body.decode("utf-8-sig", "replace")).replace("\r\n", "\n")
        language = language or _language_of(path, source)
        if language is None or language == "code":
            return
        outer, steps, before = self._script, dict(self.steps), (self._visits, self._characters, self.cwd)
        self._script = Script(path=self.redactor.text(path), sha256=hashlib.sha256(body).hexdigest())
        try:
            with self.within(fact="from_script"):
                if len(body) > self.limits.argument_bytes:
                    raise OverLimit(f"it is over the limit of {self.limits.argument_bytes:,} bytes")
                read(language, source)
                if len(self.steps) == len(steps):  # The digest still belongs to what was judged.
                    self.add("shell", "true", program="true")
        except OverLimit as error:
            # The agent cannot split ./configure, so a person may approve it unread. Once a call, to bound the work.
            if outer or self._gave_up:
                raise
            self._gave_up, self.steps, (self._visits, self._characters, self.cwd) = True, steps, before
            self.unreadable("shell", self.locator.shorten(path), f"with this script, {error}")
        finally:
            self._script = outer


def _language_of(path: str, source: str) -> str | None:
    if shebang := _SHEBANG.match(source):
        return shebang.lastgroup
    if source.startswith("#!"):
        return None
    # A shell runs a text file with no first line of its own as a shell script.
    return "python" if path.endswith(".py") else "shell"
