"""The errors that a caller may catch, but for `Blocked`, which is an answer."""

import contextlib
from collections.abc import Iterator


class GuardrailError(Exception):
    """Something that the user supplied cannot be used. The message says where and what, in one line."""


class InputError(GuardrailError):
    """An option, a question or a file of calls or cases is wrong."""


class PolicyError(GuardrailError):
    """A policy does not load."""


class ModelError(GuardrailError):
    """A model, an expert, a router or a calibration is missing, damaged or made for another anchor."""


class StoreError(GuardrailError):
    """The store cannot be read or written. Trying again later may help."""


class ApprovalError(GuardrailError):
    """An answer cannot be taken: there is no such request, it is no longer open, or its edit cannot be applied."""


class MissingExtra(GuardrailError):
    """A package from one of the extras is not installed."""


def worded(error: BaseException) -> str:
    """Ours are written for people. Another's text may mean nothing without its class."""
    return str(error) if isinstance(error, GuardrailError) else f"{type(error).__name__}: {error}"


@contextlib.contextmanager
def needs_extra(what: str, extra: str) -> Iterator[None]:
    """Around the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        install = f'In moe-guardrail\'s folder, run: pip install ".[{extra}]"'
        raise MissingExtra(f'{what}: {error.name} is missing. It comes with the "{extra}" extra. {install}') from None
