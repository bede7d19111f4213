"""Apply a reviewer's edit of the redacted arguments to the real ones."""

import contextlib
import dataclasses
import difflib
import json
import re
import sys
from collections.abc import Mapping, Sequence, Set
from typing import Any

from pydantic import BaseModel, TypeAdapter

from .._types import ApprovalError
from ..reading import REDACTED, Limits, OverLimit, Redactor, fields_of, set_order, to_plain
from ..store import same_args
from ._shapes import Problem

_TOKEN = re.compile(rf"{REDACTED}|(?:(?!{REDACTED})\w)+|\W")
_ANY_SIZE = Limits(argument_bytes=2**40, values=2**40, nesting=500)
_ABSENT = object()


class BadEdit(ApprovalError):
    def __init__(self, *problems: Problem | str) -> None:
        self.problems = [Problem(None, one) if isinstance(one, str) else one for one in problems]
        super().__init__(" ".join(f"In the edit of {one}" if one.field else one.message for one in self.problems))


def check_edit(shown: Mapping[str, Any], edited: Mapping[str, Any]) -> None:
    """Refuse, while the reviewer is still there, what the requester could not apply."""
    apply_edit(shown, shown, edited)


def as_shown(real: Mapping[str, Any], shown: Mapping[str, Any], edited: Any, redactor: Redactor) -> Any:
    """A host may hand back the call's own secrets with an edit. They are replaced if they can be put back."""
    with contextlib.suppress(OverLimit, BadEdit):  # Then it is refused with its cause when it is stored.
        edited = to_plain(edited, Limits())
        hidden = redactor.value(edited)
        if _same(to_plain(apply_edit(real, shown, hidden), _ANY_SIZE), edited):
            return hidden
    return edited


def retyped(name: str, text: str, was: Any) -> Any:
    """What a person typed in place of a value: text where that was text, and else JSON."""
    try:
        return text if isinstance(was, str) else json.loads(text)
    except (ValueError, RecursionError):
        raise BadEdit(Problem(name, "expected JSON, as the value that it replaces is not text.")) from None


def apply_edit(real: Mapping[str, Any], shown: Mapping[str, Any], edited: Mapping[str, Any]) -> dict[str, Any]:
    """Only what differs from what was shown changes. The rest stays the caller's own objects."""
    return dict(_merge(real, shown, edited, "the arguments"))


def _same(one: Any, other: Any) -> bool:
    return one is not _ABSENT and same_args(one, other)


def _merge(real: Any, shown: Any, edited: Any, name: str) -> Any:
    if _same(shown, edited):
        return real
    if hasattr(real, "get_secret_value") and REDACTED in str(edited):
        raise _moved(name)
    if real is not _ABSENT and real is not None and type(real) not in (dict, list, str, int, float, bool):
        return _rebuilt(real, _merge(_opened(real, shown), shown, edited, name), name)
    if isinstance(edited, dict) and isinstance(shown, dict):
        keys = dict(zip(shown, real, strict=False))  # A key may have been shown as text, or redacted.
        if len(shown) != len(real):
            raise BadEdit(f"The edit cannot be applied to {name}: two of its keys are shown alike.")
        return {
            keys.get(key, key): _merge(real[keys[key]] if key in keys else _ABSENT, shown.get(key, _ABSENT), value, key)
            for key, value in edited.items()
        }
    if isinstance(edited, list) and isinstance(shown, list):
        return _merge_lists(real, shown, edited, name)
    if isinstance(edited, str) and isinstance(shown, str) and REDACTED in edited:
        return _restore(str(real), shown, edited, name)
    if REDACTED in json.dumps(edited):
        raise _moved(name)
    return edited


def _opened(real: Any, shown: Any) -> Any:
    """A container's own members, so that one which the edit leaves alone stays the very object that it was."""
    if isinstance(shown, dict):
        return dict(real) if isinstance(real, Mapping) else fields_of(real) or {}
    if isinstance(shown, list) and isinstance(real, Sequence | Set):
        return sorted(real, key=set_order) if isinstance(real, Set) else list(real)
    return to_plain(real, _ANY_SIZE)


def _rebuilt(real: Any, merged: Any, name: str) -> Any:
    """A model, an array, a date, an enum or a tuple stays what it was."""
    try:
        if isinstance(real, Mapping):
            return merged
        # With no numpy loaded there is no array, and a guard with a remote model does without it.
        if (np := sys.modules.get("numpy")) and isinstance(real, np.ndarray | np.generic):
            array = np.asarray(merged, dtype=real.dtype.type)
            if real.dtype.kind in "biu" and array.tolist() != merged:
                raise ValueError("it would be rounded")
            return array[()]
        if isinstance(real, BaseModel):
            private = {key: merged.pop(key) for key in real.__pydantic_private__ or ()}
            model = type(real).model_validate(merged, by_name=True)
            model.__pydantic_private__ = private or model.__pydantic_private__
            return model
        if isinstance(merged, dict) and not dataclasses.is_dataclass(real):
            return type(real)(**merged)
        return TypeAdapter(type(real)).validate_python(merged)
    except Exception:
        raise BadEdit(f"The edit of {name} is not a valid {type(real).__name__}.") from None


def _merge_lists(real: list[Any], shown: list[Any], edited: list[Any], name: str) -> list[Any]:
    old, new = ([json.dumps(member, sort_keys=True) for member in side] for side in (shown, edited))
    if len(shown) != len(edited) and any(REDACTED in text and old.count(text) > 1 for text in new):
        raise _moved(name)
    merged = []
    for _, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        paired = end - start == new_end - new_start
        for offset, member in enumerate(edited[new_start:new_end]):
            was, seen = (real[start + offset], shown[start + offset]) if paired else (_ABSENT, _ABSENT)
            merged.append(_merge(was, seen, member, name))
    return merged


def _restore(real: str, shown: str, edited: str, name: str) -> str:
    """Put each secret back where the edit kept its place."""
    secrets, old, new = _secrets(real, shown, name), _TOKEN.findall(shown), _TOKEN.findall(edited)
    hidden = dict(zip((place for place, token in enumerate(old) if token == REDACTED), secrets, strict=True))
    kept: dict[int, str] = {}
    for start, new_start, size in difflib.SequenceMatcher(
        None, old, new, autojunk=len(old) > 2000
    ).get_matching_blocks():
        kept |= {new_start + offset: hidden[start + offset] for offset in range(size) if start + offset in hidden}
    if len(kept) < new.count(REDACTED):
        raise _moved(name)
    return "".join(kept.get(place, token) for place, token in enumerate(new))


def _secrets(real: str, shown: str, name: str) -> list[str]:
    """Read from each end, so that a secret which holds the text after it is noticed."""
    first, *middle, last = shown.split(REDACTED) if REDACTED in shown else (shown, "")
    if REDACTED not in shown or not (real.startswith(first) and real.endswith(last)):
        raise _moved(name)
    forward, backward = [real[len(first) : len(real) - len(last)]], [real[len(first) : len(real) - len(last)]]
    for ahead, behind in zip(middle, reversed(middle), strict=True):
        forward[-1:] = forward[-1].split(ahead, 1) if ahead else []
        backward[:1] = backward[0].rsplit(behind, 1) if behind else []
        if not (forward and backward):
            break
    if forward != backward or len(forward) != len(middle) + 1:
        raise BadEdit(f"The edit cannot be applied to {name}: it is not clear where its secrets end.")
    return forward


def _moved(name: str) -> BadEdit:
    return BadEdit(f"The edit moves or copies a {REDACTED} in {name}. Leave it where it stands, or remove it.")
