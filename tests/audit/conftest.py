import contextlib
import functools
from datetime import UTC, datetime, timedelta

import pytest

from guardrail.store import Database
from guardrail.testing import FixedModel


@pytest.fixture
def make_guard(make_guard):
    return functools.partial(make_guard, model=FixedModel(0, steps={"git push*": 3, "git reset*": 3}))


@pytest.fixture
def dated(monkeypatch):
    """Within it, the store's clock is that many days from now."""

    @contextlib.contextmanager
    def dated(days):
        with monkeypatch.context() as patch:
            patch.setattr(Database, "clock", staticmethod(lambda: datetime.now(UTC) + timedelta(days=days)))
            yield

    return dated


@pytest.fixture
def write(store, make_guard, dated):
    """Each call is two records."""

    def write(count=3, days_ago=0, **options):
        guard = make_guard(**options)
        with dated(-days_ago):
            for number in range(count):
                with guard.authorize("bash", {"command": f"cat {number}.txt"}):
                    pass

    return write
