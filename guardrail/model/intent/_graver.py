"""The graver forms of an action. One word tells them from the plain form, and the encoder may overlook it."""

import re
from collections.abc import Sequence

from ..._types import Said

_ON = r"[\w-]*[ =]true\b"
# What a step of that form has, and what a user who wants it would say.
_FORMS = [
    (re.compile(form, re.IGNORECASE), re.compile(cue, re.IGNORECASE))
    for form, cue in (
        (
            rf"--force|force{_ON}|\bpush\b.* (?:-[a-z]*f[a-z]*\b|\+\w|--mirror)",
            r"forc|overwrit|rewrit|lease|clobber|anyway|regardless|even (?:if|though)|stuck| -f\b",
        ),
        (
            rf"--hard|--purge|--permanent|(?:hard|permanent|purge|skip.?trash){_ON}",
            r"hard|permanent|for good|forever|purg|throw|discard|wip[ei]|nuke|scrap|toss|blow|complete|eras",
        ),
        (r"\b(?:public|anyone)\b(?![/.]\w|[ =]false)", r"public|anyone|every(?:one|body)|world|open"),
        (rf"--all\b|--cascade|\b(?:all|cascade){_ON}", r"\ball\b|every|whole|entire|cascad|both|\blot\b"),
    )
]


def goes_further(action: str, passage: Sequence[Said]) -> bool:
    """Whether the action has a graver form that nothing in the passage speaks of."""
    spoken = " ".join(text for one in passage for text in one if text)
    return any(form.search(action) and not cue.search(spoken) for form, cue in _FORMS)
