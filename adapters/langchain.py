"""LangChain: `guard_tools` needs only langchain-core, and `GuardrailMiddleware` the `langchain` extra."""

from typing import TYPE_CHECKING

from ._langchain_tools import guard_tools

if TYPE_CHECKING:
    from ._langchain_middleware import GuardrailMiddleware

__all__ = ["GuardrailMiddleware", "guard_tools"]


def __getattr__(name: str) -> object:
    if name != "GuardrailMiddleware":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        from ._langchain_middleware import GuardrailMiddleware
    except ModuleNotFoundError as error:
        raise ImportError(
            'GuardrailMiddleware needs LangChain: install moe-guardrail with the "langchain" extra'
        ) from error
    return GuardrailMiddleware
