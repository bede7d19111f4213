"""Carry the store's webhook messages to their receiver, whichever process left them there."""

import atexit
import contextlib
import logging
import os
import queue
import threading
import time
import weakref

from .._events import emit
from .._types import StoreError
from ..store import Deliveries, Delivery
from ._webhook import Webhook, receiver_of, send

_PAUSES_S = (1, 4, 15, 60, 240)  # The last one repeats.
_LOOK_EVERY_S = 0.5
_PATIENCE_S = 3  # At the end of a guard, or of the program.

_couriers: "weakref.WeakSet[Courier]" = weakref.WeakSet()


class Courier:
    """Its thread runs from the start, since an earlier process may have left messages, and ends with its guard."""

    def __init__(self, webhook: Webhook, deliveries: Deliveries) -> None:
        self.receiver, self._webhook, self._deliveries = receiver_of(webhook), webhook, deliveries
        self._reset()
        _couriers.add(self)
        self.wake()

    def _reset(self) -> None:
        self._lock = threading.Lock()
        self._shift: _Shift | None = None

    def wake(self) -> None:
        with self._lock:
            self._shift = self._shift or _Shift(weakref.ref(self))
            self._shift.news.put(self)

    def close(self, patience_s: float = _PATIENCE_S) -> None:
        """Try what is due first. A program that files a request and exits would otherwise tell nobody for now."""
        with self._lock:
            shift, self._shift = self._shift, None
        if shift and not shift.end(patience_s):
            emit(logging.WARNING, "guardrail.webhook_failed", error="no answer before exit", will_retry=True)

    def deliver_next(self) -> bool:
        """False when nothing is due, or on a failure: the messages stay in the store."""
        try:
            if delivery := self._deliveries.take(self.receiver):
                self._try(delivery)
        except Exception as error:
            if not isinstance(error, StoreError):  # Every call reports that already.
                emit(logging.WARNING, "guardrail.webhook_failed", error=type(error).__name__, will_retry=True)
            return False
        return bool(delivery)

    def _try(self, delivery: Delivery) -> None:
        try:
            send(self._webhook, delivery)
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
    """A courier's thread. It keeps the courier alive only from a piece of news until that has been tried."""

    def __init__(self, courier: "weakref.ref[Courier]") -> None:
        self.news = queue.SimpleQueue[Courier | None]()  # None ends it.
        self._thread = threading.Thread(target=self._run, args=[courier], name="guardrail-webhook", daemon=True)
        self._thread.start()

    def end(self, patience_s: float) -> bool:
        self.news.put(None)
        self._thread.join(patience_s)
        return not self._thread.is_alive()

    def _run(self, own: "weakref.ref[Courier]") -> None:
        while self._round(own):
            pass

    def _round(self, own: "weakref.ref[Courier]") -> bool:
        news: list[Courier | None] = []
        with contextlib.suppress(queue.Empty):
            while True:
                news.append(self.news.get(block=not news, timeout=_LOOK_EVERY_S))
        while (courier := own()) and courier.deliver_next():
            pass
        return bool(courier) and None not in news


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
