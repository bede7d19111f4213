"""Which taught expert a step belongs to."""

import re

from ..._types import Step
from ...reading import COMMAND_KINDS, STATEMENT_KINDS, unvouched_text

_RUNS_A_SCRIPT = re.compile(r"(?:python|pypy|py|(?:ba|z|da|k)?sh|node|tsx|ruby|perl|php|Rscript|java|source|\.)[\d.]*")


def tool_scope(tool: str) -> str:
    return f"tool:{tool.lower()}"


def scopes_of(step: Step, tool: str) -> list[str]:
    """The first is the one that the step teaches. Only a statement on several tables has more."""
    if step.tables:
        return list(dict.fromkeys(f"table:{table.rpartition('.')[2].lower()}" for table in step.tables))
    if step.host and (step.method or step.kind == "graphql"):
        return [f"host:{step.host.lower()}"]
    if step.kind in COMMAND_KINDS:
        name = re.split(r"[/\\]", program_as_written(step))[-1]
        return [f"program:{name.lower()}"]
    if step.kind in STATEMENT_KINDS:
        return [f"program:{step.kind}.{step.program.lower()}".rstrip(".")]
    return [tool_scope(tool)]


def program_as_written(step: Step) -> str:
    """For an interpreter, the script or module that it runs."""
    if _RUNS_A_SCRIPT.fullmatch(step.program):
        return next((word for word in step.words[1:] if not word.startswith("-")), step.program)
    return step.program


def undescribed(step: Step, description: str | None) -> Step:
    """A description is the same for each of a tool's calls, and a file of cases may leave it out."""
    if step.kind != "tool" or not description:
        return step
    text, bare = (
        whole.removesuffix(" ".join(ending.split())).rstrip()
        for whole, ending in ((step.text, description), (step.unvouched or "", unvouched_text(description)))
    )
    return step.model_copy(update={"text": text, "unvouched": bare if bare not in ("", text) else None})
