"""A scan's summary, for a terminal and as one HTML page that loads nothing and runs nothing."""

import json
import shlex
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from .._display import printable
from .._types import Action
from ..grants import Prompt
from ..learning.evaluation import document
from ._summary import Grave, Summary, cut

_IN_A_TERMINAL, _ON_A_PAGE = 5, 30
_VERDICTS = {Action.ESCALATE: "ask", Action.BLOCK: "block"}
_POLICY = "version: 1\nextends: {}\nrules:"
_STYLE = """
:root { color-scheme: light dark; --faint: light-dark(#5c5c5c, #a8a8a8); --line: light-dark(#ddd, #3a3a3a) }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 58rem; margin: 2rem auto; padding: 0 1rem }
article, p, pre { overflow-wrap: anywhere }
h1 { font-size: 1.5rem } h2 { font-size: 1.2rem; margin: 2.2rem 0 .3rem } p { margin: .3rem 0 }
dl { display: flex; flex-wrap: wrap; gap: 1rem 3rem; margin: 1.2rem 0 }
dd { font-size: 2rem; font-weight: 600; margin: 0 }
dt, small { color: var(--faint) }
article { display: grid; grid-template-columns: 6rem 1fr; padding: .7rem 0; border-top: 1px solid var(--line) }
article:first-of-type { margin-top: .7rem }
.ask { color: light-dark(#8a5a00, #f0b848) } .block { color: light-dark(#b3261e, #ff8a80) }
code, pre { font: 13.5px/1.5 ui-monospace, monospace; white-space: pre-wrap; unicode-bidi: bidi-override }
code { display: block; font-weight: 600 }
pre { background: light-dark(#f3f3f3, #262626); padding: .5rem .7rem; margin: .4rem 0 0; user-select: all }
"""


class Entry(NamedTuple):
    label: str
    calls: Sequence[str] = ()
    notes: Sequence[str] = ()
    pastes: Sequence[str] = ()  # Rules and commands, to be used as they stand.
    source: str = ""


class Section(NamedTuple):
    title: str
    entries: Sequence[Entry]
    lead: str = ""
    paste: str = ""


class View(NamedTuple):
    """A summary, with what it takes to word it."""

    summary: Summary
    policy: str  # As `extends` would name it.
    store: str | None
    brief: Callable[[str], str | None]  # Replaces secrets.
    local_files: bool

    def text(self) -> str:
        width = max(len(name) for name, _ in self._figures())
        parts = ["\n".join(f"{name:<{width}}  {figure}" for name, figure in self._figures()), *self._remarks()]
        for title, entries, lead, paste in self._sections(_IN_A_TERMINAL):
            parts += ["\n".join(filter(None, [title, printable(lead)])), *[_lines(paste)] * bool(paste)]
            for label, calls, notes, pastes, source in entries:
                first, *more = map(printable, filter(None, [*calls, *notes, source]))
                parts += ["\n".join([f"  {label:<9}  {first}", *(f"{'':<13}{line}" for line in more)])]
                parts += map(_lines, pastes)
        return "\n\n".join(parts)

    def page(self) -> str:
        figures = (f"<div>{_tag('dt', name)}{_tag('dd', figure)}</div>" for name, figure in self._figures())
        parts = [f"<dl>{''.join(figures)}</dl>", *(_tag("p", remark) for remark in self._remarks())]
        for title, entries, lead, paste in self._sections(_ON_A_PAGE):
            parts += ["<section>", _tag("h2", title), _tag("p", lead), _tag("pre", paste)]
            for label, calls, notes, pastes, source in entries:
                tagged = {"code": calls, "p": notes, "pre": pastes, "small": [source]}
                body = "".join(_tag(tag, text) for tag, texts in tagged.items() for text in texts)
                colour = f' class="{label}"' * (label in _VERDICTS.values())
                parts.append(f"<article><b{colour}>{escape(label)}</b><div>{body}</div></article>")
            parts.append("</section>")
        return document("What the guard would have done", _STYLE, parts)

    def skips(self) -> list[str]:
        return [printable(f"Skipped {entry.label}: {' '.join(entry.notes)} {entry.source}") for entry in self._skips()]

    def _figures(self) -> list[tuple[str, str]]:
        actions = self.summary.actions
        rate = 100 * actions[Action.ESCALATE] / (actions.total() or 1)
        counts = {"calls": actions.total(), "prompts": actions[Action.ESCALATE], "blocked": actions[Action.BLOCK]}
        shown = f"{rate:.1f}" if rate >= 0.1 or not rate else f"{rate:.1g}"
        return [("prompts for every 100 calls", shown), *((name, f"{count:,}") for name, count in counts.items())]

    def _remarks(self) -> list[str]:
        found = self.summary.conversations
        sources = [
            _counted(count, f"{host} transcript" if host else "conversation") for host, count in sorted(found.items())
        ]
        remark = f"From {', '.join(sources)}, under the policy {self.brief(self.policy)}."
        if any(found) and not self.local_files:
            remark += " The scripts and files that they name may have changed since, and were not read."
        again = self.summary.again
        once = f"The hook would leave out {again:,} of the prompts: it puts one only once in a conversation."
        return [printable(remark), *[once] * bool(again)]

    def _sections(self, most: int) -> Iterator[Section]:
        summary = self.summary
        if graves := summary.gravest(2 * most):
            yield Section("The gravest calls", list(map(_grave, graves)))
        if programs := summary.programs.most_common(4 * most):
            # A URL may hold a password.
            store = ["--store", "URL" if "://" in self.store else self.store] if self.store else []
            names = [name for name, _ in programs if name.isprintable() and len(name) <= 255]
            words = ["guardrail", "cards", "know", *store, *["--"] * any(n.startswith("-") for n in names), *names]
            counts = ", ".join(f"{name:.60} ({count:,})" for name, count in programs)
            more = len(summary.programs) - len(programs)
            alone = f"That is the only reason for {_counted(summary.only_unknown, 'prompt')}. "
            lead = (
                f"The guard has no card for {counts}{f' and {more:,} more' * bool(more)}. "
                f"{alone * bool(summary.only_unknown)}This makes them known, and the model then judges their calls:"
            )
            yield Section("Unknown programs", (), lead, shlex.join(words))
        if repeated := [prompt for prompt in summary.prompts.most_frequent(most) if prompt.count > 1]:
            entries = list(map(_repeated, repeated))
            if any(advice.rule for prompt in repeated for advice in prompt.advice):
                lead = "To use a rule, put it under these lines in a YAML file, and name that file with --policy:"
                yield Section(
                    "Repeated prompts", entries, lead, _POLICY.format(json.dumps(self.policy, ensure_ascii=False))
                )
            else:
                yield Section("Repeated prompts", entries)
        if skips := self._skips():
            yield Section("Skipped", skips)

    def _skips(self) -> list[Entry]:
        skipped = self.summary.skipped
        return [
            Entry(
                _counted(count, what),
                notes=[f"{why[:1].upper()}{why[1:]}."],
                source=f"{'The first: ' * (count > 1)}{self.brief(skipped.first[what, why])}",
            )
            for (what, why), count in sorted(skipped.counts.items(), key=lambda pair: (-pair[1], pair[0]))
        ]


def _grave(grave: Grave) -> Entry:
    about = [grave.tool, "" if grave.risk is None else f"risk {grave.risk:.1f} of 4"]
    about += [grave.place, f"and {grave.times - 1:,} more like it" * (grave.times > 1)]
    return Entry(_VERDICTS[grave.action], grave.steps, grave.reasons, source=", ".join(filter(None, about)))


def _repeated(prompt: Prompt) -> Entry:
    pastes = [paste for advice in prompt.advice for paste in (advice.rule, advice.command) if paste]
    notes = [prompt.reason, *(advice.text for advice in prompt.advice)]
    return Entry(f"{prompt.count:,} times", [cut(text) for text, _ in prompt.texts.most_common(3)], notes, pastes)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _lines(paste: str) -> str:
    return "\n".join(map(printable, paste.split("\n")))


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(_lines(text) if name == 'pre' else printable(text))}</{name}>" if text else ""
