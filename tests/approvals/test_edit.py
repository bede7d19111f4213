import asyncio
from datetime import date
from decimal import Decimal

import attrs
import numpy as np
import pytest
from pydantic import BaseModel, SecretStr

from guardrail import Approval, Blocked
from guardrail.approvals import BadEdit, apply_edit
from guardrail.reading import Limits, Redactor, to_plain

pytestmark = pytest.mark.fixed_model

ASK = "rules: [{id: ask, when: 'true', action: escalate, reason: Always ask.}]"
TWO = "cp postgres://a:first-1@x postgres://b:second-2@y"


class Login(BaseModel):
    user: str
    password: str


class Account(BaseModel):
    name: str
    key: SecretStr
    rate: Decimal


@attrs.define
class Upload:
    name: str
    content: bytes


def edited(real, **changes):
    shown = Redactor().value(to_plain(real, Limits()))
    return apply_edit(real, shown, shown | changes)


@pytest.mark.parametrize(
    ("real", "edit", "result"),
    [
        (
            TWO,
            "cp -n postgres://a:REDACTED@x postgres://b:REDACTED@z",
            "cp -n postgres://a:first-1@x postgres://b:second-2@z",
        ),
        (TWO, "ls postgres://b:REDACTED@y", "ls postgres://b:second-2@y"),
        (TWO, "ls", "ls"),
        (
            ["login", "--password", "p-1", "a"],
            ["login", "-q", "--password", "REDACTED"],
            ["login", "-q", "--password", "p-1"],
        ),
        ({"api_key": "k-1", "n": 1}, {"api_key": "REDACTED", "n": True}, {"api_key": "k-1", "n": True}),
        ([{"password": "p", "n": 1}], [{"password": "REDACTED", "n": 2}], [{"password": "p", "n": 2}]),
        (Login(user="a", password="p"), {"user": "b", "password": "REDACTED"}, Login(user="b", password="p")),
        (date(2026, 1, 2), "2026-03-04", date(2026, 3, 4)),
        (Decimal("9.99"), 5.1, Decimal("5.1")),
        (np.int32(1), 2, np.int32(2)),
        (np.arange(3, dtype=np.int8), [0, 1], np.arange(2, dtype=np.int8)),
        ((Decimal("1.50"), 2), [1.5, 3], (Decimal("1.50"), 3)),
        ({10, 9}, [9], {9}),
        (Upload("a", b"\xff"), {"name": "b", "content": "\\xff"}, Upload("b", b"\xff")),
        ("login --password 'a b;c' one", "login --password 'REDACTED' two", "login --password 'a b;c' two"),
        ({7: "a", 8: "b"}, {"7": "c"}, {7: "c"}),
    ],
)
def test_what_the_reviewer_could_not_see_keeps_its_content_and_type(real, edit, result):
    untouched = object()
    assert repr(edited({"a": real, "b": untouched}, a=edit)) == repr({"a": result, "b": untouched})


@pytest.mark.parametrize(
    ("real", "change"),
    [
        ({"password": "p"}, {"note": "REDACTED"}),
        ({"password": "p"}, {"password": "REDACTED REDACTED"}),
        ({"a": "plain"}, {"a": "plain REDACTED"}),
        ({"a": [{"password": "p"}, {"password": "q"}]}, {"a": [{"password": "REDACTED"}]}),
        ({"a": date(2026, 1, 2)}, {"a": "soon"}),
        ({"a": np.arange(2)}, {"a": [0, 1.5]}),
        ({"a": iter([1])}, {"a": [2]}),
        ({"a": SecretStr("p")}, {"a": "REDACTED2"}),
    ],
)
def test_an_edit_whose_meaning_is_unclear_is_refused(real, change):
    with pytest.raises(BadEdit):
        edited(real, **change)


def test_an_edit_of_a_model_keeps_its_secret_and_its_precision():
    real = Account(name="a", key=SecretStr("p"), rate=Decimal(1) / 3)
    change = to_plain(real, Limits()) | {"name": "b"}
    assert edited({"a": real}, a=change) == {"a": real.model_copy(update={"name": "b"})}


@pytest.mark.parametrize("asynchronous", [False, True])
def test_a_protected_function_runs_with_the_edit(make_guard, asynchronous):
    guard = make_guard(ASK, approver=lambda r: Approval(approved=True, args={**r.args, "cents": 5, "rush": False}))

    def refund(order, /, cents=1, *, password, **options):
        return order, cents, password, options

    async def refund_async(order, /, cents=1, *, password, **options):
        return refund(order, cents, password=password, **options)

    result = guard.protect(refund_async if asynchronous else refund)("A1", 900, password="p", rush=True)
    assert (asyncio.run(result) if asynchronous else result) == ("A1", 5, "p", {"rush": False})


@pytest.mark.parametrize("args", [{}, {"cents": 1, "other": 2}, {"cents": "REDACTED"}])
def test_an_edit_that_does_not_fit_stops_the_call(make_guard, args):
    ran = []
    with pytest.raises(Blocked, match="The edit"):
        make_guard(ASK, approver=lambda _: Approval(approved=True, args=args)).protect(lambda cents=9: ran.append(1))()
    assert ran == []
