"""The errors that name a mistake in what the user supplied."""


class GuardrailError(Exception):
    """A policy, model, store or case file cannot be used. The message says where and what, in one line."""
