"""The text that the model reads for a step, the same in training and in use."""

import re
import unicodedata

from .._types import Step
from ..reading import split_humps

# Facts that can only add danger are left to rules or to the setting, so that the model cannot learn them as comfort.
_TOLD_FACTS = {
    "no_where": "no filter",
    "read_only": "read only",
    "dry_run": "dry run",
    "local": "local",
    "recursive": "recursive",
    "sends_credentials": "sends credentials",
}
_SPACED_KINDS = frozenset({"shell", "powershell", "cmd"})
_FLAG = re.compile(r"(?<![\w-])-[A-Za-z]{1,8}\b")
# The tokenizer splits at punctuation and forgets the spaces, so a space counts wherever it cannot be inferred.
_LOST_SPACE = re.compile(r"(?<=[^\w\s]) +(?=\S)| +(?=[^\w\s])")
_NEWLINE = re.compile(r"\s*\n\s*")
_LONG_WORD = re.compile(r"[^\W_]{40}(?=[^\W_])")
_OPAQUE = re.compile(r"\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{12,64})\b")
# The tokenizer drops or confuses these, and the three marks below are among them.
_SYMBOL = re.compile(r"[^\w\s!-~]")
_BREAK, _UPPER, _LINE = "·", "↑", "¶"


def readings(step: Step) -> list[str]:
    """Every way to read the step. The worst one counts, so neither a wrapper nor a reassurance can loosen it."""
    facts = [told for fact, told in _TOLD_FACTS.items() if fact in step.facts]
    for use in step.paths:
        routine = use.zone == "workspace" and not use.whole
        if use.zone == "credentials" or (use.access in ("write", "delete") and not routine):
            facts.append(f"{use.access} {'all ' * use.whole}{use.zone}")
    head = " ".join([step.kind, *dict.fromkeys(facts)])
    texts = [spell(text, spaced=step.kind in _SPACED_KINDS) for text in (step.text, step.unvouched) if text is not None]
    settings = [spell(setting, spaced=False) for setting in step.setting]
    # The innermost wrappers come first, so wrapping a step again keeps every reading that it had.
    wrapped = [" ; ".join(reversed(settings[start:])) for start in range(len(settings), -1, -1)]
    return [f"{head} : {text}{' ; ' + around if around else ''}" for text in texts for around in wrapped]


def spell(text: str, *, spaced: bool) -> str:
    """Write out what the tokenizer would lose: a flag's case, word boundaries, line ends."""
    text = _OPAQUE.sub("id", unicodedata.normalize("NFC", text))
    text = _SYMBOL.sub(lambda symbol: f" u{ord(symbol[0]):x} ", text)
    if spaced:
        text = _FLAG.sub(lambda flag: re.sub(r"[A-Z]", rf"{_UPPER}\g<0>", flag[0]), text)
        text = _LOST_SPACE.sub(f" {_BREAK} ", text)
    return _LONG_WORD.sub(r"\g<0> ", split_humps(_NEWLINE.sub(f" {_LINE} ", text)))
