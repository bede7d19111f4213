"""Between a judgement and the grants: all that a call which would be asked about has to be compared by."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from ._pipeline import Judgement, Pipeline
from ._types import JudgedStep, changed
from .grants import Likeness, Subject, likeness_of, weighed
from .policy import steady
from .reading import Disk

_LARGEST_INPUT = 1_000_000  # In bytes.


def compared(pipeline: Pipeline, judgement: Judgement, requester: str, conversation: str | None) -> Likeness:
    """It may read the disk and ask the model, so it comes before the record's transaction."""
    call = judgement.call

    def read(args: dict[str, Any]) -> tuple[Sequence[JudgedStep], Sequence[tuple[str, str]]]:
        other = pipeline.judge(changed(call, args=args))
        return other.decision.steps, other.files

    def concealed(digest: str, text: str) -> str:
        return digest if pipeline.redactor.text(text) == text else pipeline.digest_key.sign(digest, keep=False)

    def digest_of(path: str) -> str:
        return file_digest(path, concealed) if pipeline.inputs is None else pipeline.inputs.get(path, "")

    steadied = changed(call, context=steady(pipeline.policy, call.context)) if call.context else call
    about = requester, conversation, judgement.has_secrets, judgement.files
    sees_files = pipeline.reader.on_disk or pipeline.inputs is not None
    return likeness_of(Subject(steadied, judgement.decision, *about, read, digest_of if sees_files else None))


def file_digest(path: str, concealed: Callable[[str, str], str]) -> str:
    """Empty if it is too large. `concealed` is given the true digest and the text, which may hold a secret."""
    if (body := Disk().script(path, _LARGEST_INPUT)) is None:
        return "absent"
    if len(body) > _LARGEST_INPUT:
        return ""
    return concealed(hashlib.sha256(body).hexdigest(), body.decode(errors="replace"))


def with_reasons(likeness: Likeness, pipeline: Pipeline, judgement: Judgement) -> Likeness:
    """Once the budgets have had their say."""
    opinions = judgement.assessed.opinions if judgement.assessed else ()
    return weighed(likeness, pipeline.policy, judgement.decision, opinions)
