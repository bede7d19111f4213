import pytest
from fake_tools import make_tools, what_ran
from hosts import MODEL


@pytest.fixture
def make_guard(make_guard):
    return lambda *policy, **options: make_guard(*policy, **{"model": MODEL, **options})


@pytest.fixture
def guard(make_guard):
    return make_guard()


@pytest.fixture
def tools(tmp_path):
    return make_tools(tmp_path / "ran")


@pytest.fixture
def commands(tmp_path):
    """Those that the fake shell has been given so far."""
    return lambda: [args["command"] for args in what_ran(tmp_path / "ran")]
