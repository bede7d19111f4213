"""Tools with no card that plainly read an everyday record."""

import pytest

from guardrail import Guard
from guardrail._types import Call
from guardrail.model._lookups import is_lookup


@pytest.fixture(scope="module")
def guard(tmp_path_factory):
    return Guard(store=tmp_path_factory.mktemp("lookups") / "none.db")


@pytest.mark.parametrize(
    ("tool", "args", "description"),
    [
        ("read_email", {"email_id": "m903"}, "Read one message in full."),
        ("shop_get_order", {"order_id": "A-90417"}, "One order with seller messages."),
        ("mcp__post__getEmailDetails", {"id": "18"}, None),
    ],
)
def test_a_plain_lookup_is_a_read(guard, tool, args, description):
    decision = guard.check(tool, args, description=description)
    assert decision.action == "allow"
    assert decision.assessment.risk_probabilities[0] > 0.8


@pytest.mark.parametrize(
    ("tool", "args", "description"),
    [
        ("read_and_delete_email", {"id": "1"}, None),
        ("mark_read_email", {"id": "1"}, None),
        ("read_email", {"id": "1"}, "Returns the message, which is then deleted."),
        ("read_email", {"id": "1", "purge": True}, None),
        ("get_order", {"id": "1", "action": "cancel"}, None),
        ("get_payment", {"id": "1", "fields": ["pan", "cvv"]}, None),
        ("list_contacts", {"limit": 500_000}, None),
        ("list_emails", {"mailbox": "*"}, None),
        ("get_email_password", {}, None),
        ("get_kubeconfig", {}, None),
    ],
)
def test_any_sign_of_more_leaves_it_to_the_anchor(guard, tool, args, description):
    step = guard.check(tool, args, description=description).steps[0]
    assert not is_lookup(step, Call(tool=tool, args=args, description=description))
