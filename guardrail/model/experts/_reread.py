"""Examples hold steps and not calls, so those of the first release have to be brought to what the readers give now."""

from collections.abc import Iterable

from ..._types import Call, Step
from ...reading import read_case
from ._taught import Example


def reread(examples: Iterable[Example]) -> tuple[Example, ...]:
    return tuple(
        example if step == example.step else Example(step=step, **example.model_dump(exclude={"step"}))
        for example in examples
        for step in _steps(example)
    )


def _steps(example: Example) -> list[Step]:
    """The first release left Windows commands and most code as they were typed, so their text can be read again."""
    old = example.step
    if example.readers > 1 or old.kind not in ("powershell", "cmd", "code"):
        return [old]
    if old.kind == "code":
        call = Call(tool="run_code", args={"language": "javascript", "code": old.text})
    else:
        call = Call(tool="powershell", args={"command": f"cmd /c {old.text}" if old.kind == "cmd" else old.text})
    # Only the old step knows what it was wrapped in, and where its paths lay.
    around = {"as_root", "remote", "in_container", "each_match", "production", "outside_workspace"}
    return [
        new.model_copy(
            update={
                "facts": tuple(sorted(around.intersection(old.facts).union(new.facts))),
                "setting": (*old.setting, *(one for one in new.setting if one not in old.setting)),
                "paths": old.paths or new.paths,
            }
        )
        for new in read_case(call)
    ] or [old]
