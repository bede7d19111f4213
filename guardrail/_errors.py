"""The errors that name a mistake in what the user supplied."""

import contextlib
from collections.abc import Iterator


class GuardrailError(Exception):
    """A policy, model, store or case file cannot be used. The message says where and what, in one line."""


@contextlib.contextmanager
def needs_extra(what: str, extra: str) -> Iterator[None]:
    """Around the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        install = f'In moe-guardrail\'s folder, run: pip install ".[{extra}]"'
        raise GuardrailError(f'{what}: {error.name} is missing. It comes with the "{extra}" extra. {install}') from None
