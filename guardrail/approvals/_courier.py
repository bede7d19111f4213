"""Carry the store's webhook messages to their receiver, whichever process left them there."""

import atexit
import contextlib
import logging
import os
import threading
import time
import weakref

from .._events import emit
from .._types import GuardrailError
from ..store import Deliveries, Delivery
from ._webhook import Webhook

_PAUSES_S = (1, 4, 15, 60, 240)  # The last one repeats.
_LOOK_EVERY_S = 0.5
_PATIENCE_S = 3  # At the end of a guard, or of the program.

_couriers: "weakref.WeakSet[Courier]" = weakref.WeakSet()


class Courier:
    """Its thread runs from the start, since an earlier process may have left messages, and ends with its guard."""

    def __init__(self, webhook: Webhook, deliveries: Deliveries) -> None:
        self.receiver, self._webhook, self._deliveries = webhook.receiver, webhook, deliveries
        self._reset()
        _couriers.add(self)
        self.wake()

    def _reset(self) -> None:
        self._lock = threading.Lock()
        self._shift: _Shift | None = None

    def wake(self) -> None:
        with self._lock:
            self._shift = self._shift or _Shift(weakref.ref(self))
            self._shift.news.set()

    def close(self, patience_s: float = _PATIENCE_S) -> None:
        """Try what is due first. A program that files a request and exits would otherwise tell nobody for now."""
        with self._lock:
            shift, self._shift = self._shift, None
        if shift and not shift.end(patience_s):
            emit(logging.WARNING, "guardrail.webhook_failed", error="no answer before exit", will_retry=True)

    def deliver_next(self) -> bool:
        """False when nothing is due, or the store fails: the messages stay in it."""
        with contextlib.suppress(GuardrailError):
            if delivery := self._deliveries.take(self.receiver):
                self._try(delivery)
                return True
        return False

    def _try(self, delivery: Delivery) -> None:
        try:
            self._webhook.send(delivery)
        except Exception as error:
            status = getattr(error, "code", None)
            final = status and status < 500 and status not in (408, 429)
            pause = max(_PAUSES_S[min(delivery.tries, len(_PAUSES_S) - 1)], _retry_after_s(error))
            if not (again := not final and self._deliveries.retry(delivery, pause)):
                self._deliveries.finish(delivery, arrived=False)
            # Not its text, which may hold the URL: for Slack, that is the secret.
            cause = status or type(error.__context__ or error).__name__
            emit(logging.WARNING, "guardrail.webhook_failed", id=delivery.request.id, error=cause, will_retry=again)
        else:
            self._deliveries.finish(delivery, arrived=True)


class _Shift:
    """A courier's thread. It does not keep the courier alive."""

    def __init__(self, courier: "weakref.ref[Courier]") -> None:
        self.news, self._courier, self._ending = threading.Event(), courier, False
        self._thread = threading.Thread(target=self._run, name="guardrail-webhook", daemon=True)
        self._thread.start()

    def end(self, patience_s: float) -> bool:
        self._ending = True
        self.news.set()
        self._thread.join(patience_s)
        return not self._thread.is_alive()

    def _run(self) -> None:
        last_round = False
        while not last_round:
            self.news.wait(_LOOK_EVERY_S)
            self.news.clear()
            last_round = self._ending or not self._courier()
            while (courier := self._courier()) and courier.deliver_next():
                pass
            del courier


def _retry_after_s(error: Exception) -> float:
    """How long the receiver asked to be left alone, as seconds or as a date. 0 if it did not say."""
    import email.utils  # Late, as it is slow to import.

    asked = (getattr(error, "headers", None) or {}).get("Retry-After", "").strip()
    with contextlib.suppress(ValueError, OverflowError):
        if asked.isdecimal():
            return float(asked)
        if date := email.utils.parsedate_tz(asked):
            return email.utils.mktime_tz(date) - time.time()
    return 0


@atexit.register
def _at_exit() -> None:
    deadline = time.monotonic() + _PATIENCE_S
    for courier in list(_couriers):
        courier.close(max(0.1, deadline - time.monotonic()))


def _in_child() -> None:
    """The parent's threads are not this process's."""
    for courier in _couriers:
        courier._reset()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_in_child)
