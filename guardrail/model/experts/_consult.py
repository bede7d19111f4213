"""Answer on one step, with whichever experts it calls for."""

from collections.abc import Callable

from ..._types import Assessment, Opinion, Step
from .._assessment import worst
from .._model import Model
from ._bank import Installed
from ._scope import scopes_of, tool_scope, undescribed


def taught_scopes(installed: Installed, step: Step, tool: str) -> list[str]:
    """The taught experts that have a say on the step."""
    scopes = [scope for scope in scopes_of(step, tool) if scope in installed]
    # An odd argument can send a call to another reader, and must not take it out of its tool's scope.
    if (whole := tool_scope(tool)) in installed and whole not in scopes and installed.taught(whole).is_for_a_whole_tool:
        scopes.append(whole)
    return [scope for scope in scopes if installed.taught(scope).concerns(step)]


def consult(
    installed: Installed,
    model: Model,
    step: Step,
    tool: str,
    description: str | None,
    untaught: Callable[[], Assessment | None],
) -> Opinion:
    if not (scopes := taught_scopes(installed, step, tool)):
        return Opinion(untaught())
    step, own = undescribed(step, description), scopes_of(step, tool)[0]
    passes = [model.recent(row) for row in model.rows(step)]
    opinions = [installed.taught(scope).opinion(model, step, passes, untaught, own=scope == own) for scope in scopes]
    answers = [opinion.assessment for opinion in opinions if opinion.assessment]
    if len(answers) < len(opinions) and not any(opinion.asks for opinion in opinions):
        return Opinion(None)
    answer = worst(answers)
    return Opinion(
        answer.model_copy(update={"experts": (*map(installed.label, scopes), *answer.experts)}),
        asks=any(opinion.asks for opinion in opinions),
        objection=next(filter(None, (opinion.objection for opinion in opinions)), None),
    )
