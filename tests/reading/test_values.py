import array
import collections
import contextlib
import dataclasses
import datetime
import io
import ipaddress
import logging
import re
import sqlite3
import uuid
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import attrs
import httpx
import numpy as np
import pytest
import sqlalchemy
from pydantic import SecretStr

from guardrail import Action
from guardrail.reading import Limits, OverLimit, to_plain
from guardrail.testing import FixedModel, ScriptedApprover


class Masked(str):
    __slots__ = ()

    def __str__(self):
        return "***"


class Count(int):
    pass


class Order:
    def __init__(self, cents):
        self.cents = cents


class Sealed:
    def __init__(self, cents):
        self._cents = cents

    def __str__(self):
        return "an order"


@attrs.define
class Keep:
    id: int


@dataclasses.dataclass
class Drop:
    id: int


@pytest.fixture
def guard(make_guard):
    return make_guard(model=FixedModel())


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        (np.int64(1), 1),
        (np.float64(0.5), 0.5),
        (np.bool_(True), True),
        (np.longdouble(2), 2),
        (np.arange(4).reshape(2, 2), [[0, 1], [2, 3]]),
        (np.datetime64("2026-01-02T03:04:05", "ns"), "2026-01-02T03:04:05.000000000"),
        (array.array("i", [1]), [1]),
        (Decimal("1.00"), 1),
        (Decimal("19.99"), 19.99),
        (Decimal("NaN"), "NaN"),
        (Decimal("1e999999999"), "1E+999999999"),
        (Fraction(1, 4), 0.25),
        (datetime.datetime(2026, 1, 2, tzinfo=datetime.UTC), "2026-01-02T00:00:00+00:00"),
        (uuid.UUID(int=1), "00000000-0000-0000-0000-000000000001"),
        (ipaddress.ip_network("10.0.0.0/8"), "10.0.0.0/8"),
        (httpx.URL("https://example.com/a"), "https://example.com/a"),
        (Path("a/b"), "a/b"),
        ({10, 9, "a"}, [9, 10, "a"]),
        (range(2), [0, 1]),
        (collections.deque([1]), [1]),
        ({"a": 1}.values(), [1]),
        ({np.int64(1): 2}, {"1": 2}),
        (b"ls", "ls"),
        (io.StringIO("ls"), "ls"),
        (Masked("ls"), "ls"),
        (Count(3), 3),
        (Keep(1), {"id": 1}),
        (Order(5), {"cents": 5}),
        (SecretStr("x"), "REDACTED"),
        (collections.namedtuple("Login", "user password")("ann", "x"), ["ann", "REDACTED"]),
        (sqlalchemy.text("SELECT 1"), "SELECT 1"),
    ],
)
def test_a_value_becomes_the_json_that_it_stands_for(value, plain):
    assert repr(to_plain(value, Limits())) == repr(plain)


def test_a_tensor_is_read_whole():
    assert to_plain(pytest.importorskip("torch").arange(2000), Limits()) == list(range(2000))


def test_a_data_frame_is_read_as_its_rows():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"id": [1], "at": [pandas.Timestamp("2026-01-02")], "note": [pandas.NA]})
    assert to_plain(frame, Limits()) == [{"id": 1, "at": "2026-01-02T00:00:00", "note": None}]


@pytest.mark.parametrize("value", [range(10**15), np.broadcast_to(0, 10**12), np.empty((10**12, 0))], ids=type)
def test_a_huge_value_is_refused_before_it_is_copied(value):
    with pytest.raises(OverLimit):
        to_plain(value, Limits())


@pytest.mark.parametrize(
    ("when", "value", "action"),
    [
        ("args.n in [1, 2]", np.int64(1), Action.BLOCK),
        ("args.n in [1, 2]", Decimal(1), Action.BLOCK),
        ("args.n in [1, 2]", Count(2), Action.BLOCK),
        ("args.n in [1, 2]", Decimal(3), Action.ALLOW),
        ("args.n > 100", Decimal("100.01"), Action.BLOCK),
        ("args.n > 100", Decimal("100.00000000000000000001"), Action.BLOCK),
        ("args.n >= 100", Decimal("99.999999999999999999999"), Action.ALLOW),
        ("args.n > 100", Decimal(10**30), Action.BLOCK),
        ("args.n > 100", Fraction(100, 3), Action.ALLOW),
    ],
)
def test_a_rule_sees_a_number_of_any_type(make_guard, when, value, action):
    guard = make_guard(f"rules: [{{id: r, when: '{when}', action: block, reason: Never.}}]", model=FixedModel())
    assert guard.check("refund", {"n": value}).action is action


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (np.arange(2000), np.where(np.arange(2000) == 1000, 0, np.arange(2000))),
        (Decimal("0.100000000000000000001"), Decimal("0.100000000000000000002")),
        (b"\xff", b"\\xff"),
        ("\0", "\u2400"),
        (2**70, str(2**70)),
        ({1: "a"}, {"1": "a"}),
        (Masked("a"), Masked("b")),
        (Keep(1), Drop(1)),
        (SecretStr("a"), SecretStr("b")),
        (Sealed(1), Sealed(2)),
        (sqlalchemy.text("SELECT :a").bindparams(a=1), sqlalchemy.text("SELECT :a").bindparams(a=2)),
    ],
)
def test_two_different_values_have_different_digests(guard, one, other):
    assert guard.check("save", {"x": one}).digest != guard.check("save", {"x": other}).digest


@pytest.mark.parametrize(
    "value",
    [(n for n in "ab"), iter([1]), map(str, [1]), Sealed(1), lambda row: True, [{"a": iter([1])}], re.match("a", "a")],
    ids=type,
)
def test_a_value_that_cannot_be_read_whole_escalates(guard, value):
    assert [reason.code for reason in guard.check("save", {"rows": value}).reasons] == ["unreadable"]


def test_the_reason_names_the_argument(guard):
    (reason,) = guard.check("save", {"rows": (n for n in "ab")}).reasons
    assert "rows is of the type generator, and reading it would use it up" in reason.message


def test_an_open_file_escalates_unread(guard, tmp_path):
    (tmp_path / "rows").write_text("a")
    with (tmp_path / "rows").open() as file:
        assert guard.check("upload", {"file": file}).action is Action.ESCALATE
        assert file.read() == "a"


def test_a_command_that_is_wrapped_as_a_secret_escalates(guard):
    assert guard.check("bash", {"command": SecretStr("rm -r docs")}).action is Action.ESCALATE


def test_what_a_secret_str_holds_is_replaced_in_the_error(guard, logged):
    with pytest.raises(ValueError, match="Zq7"), guard.authorize("connect", {"to": SecretStr("Zq7 Wv")}):
        raise ValueError("Zq7 Wv is wrong")
    assert "Zq7" not in str(logged())


@pytest.mark.parametrize("make", [lambda: (n for n in "ab"), lambda: iter("ab")])
def test_an_approved_iterator_reaches_the_function_unconsumed(make_guard, make):
    guard = make_guard(model=FixedModel(), approver=ScriptedApprover(True))
    assert guard.protect(lambda rows: list(rows))(make()) == ["a", "b"]


@pytest.mark.parametrize("make", [lambda: (n for n in "ab"), lambda: iter("ab"), lambda: Sealed(1)])
def test_an_approval_does_not_pass_to_another_unread_value(guard, make):
    assert len({guard.check("save", {"rows": make()}).digest for _ in range(5)}) == 5


def test_a_connection_or_a_client_does_not_stop_a_function(guard):
    with contextlib.closing(sqlite3.connect(":memory:")) as one, httpx.Client() as other:
        handles = (one, one.cursor(), other, logging.getLogger("app"), sqlalchemy.create_engine("sqlite://"), object())
        assert guard.protect(lambda *means: len(means))(*handles) == len(handles)


def test_an_approval_is_for_one_connection(guard):
    with contextlib.closing(sqlite3.connect(":memory:")) as one, contextlib.closing(sqlite3.connect("")) as other:
        assert guard.check("save", {"to": one}).digest != guard.check("save", {"to": other}).digest


def test_an_object_that_refers_to_itself_escalates(guard):
    order = Order(1)
    order.cents = order
    assert guard.check("save", {"order": order}).action is Action.ESCALATE
