"""LangChain and LangGraph. The middleware, the node and `interrupt_mode` need the `langchain` extra."""

import importlib
from typing import TYPE_CHECKING

from ._langchain_calls import guard_tools
from ._shared import extra

if TYPE_CHECKING:
    from ._langchain_decisions import GuardrailDecisionModel
    from ._langchain_middleware import GuardrailMiddleware
    from ._langgraph_node import GuardedToolNode

__all__ = ["GuardedToolNode", "GuardrailDecisionModel", "GuardrailMiddleware", "guard_tools"]
_LATE = {
    "GuardedToolNode": "._langgraph_node",
    "GuardrailDecisionModel": "._langchain_decisions",
    "GuardrailMiddleware": "._langchain_middleware",
}


def __getattr__(name: str) -> object:
    if name not in _LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with extra("langchain", name):
        return getattr(importlib.import_module(_LATE[name], __package__), name)
