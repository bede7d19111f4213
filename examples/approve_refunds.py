"""Protect a plain function with a team's policy and an approval callback. No money moves."""

from pathlib import Path

from guardrail import Approval, ApprovalRequest, Blocked, Guard


def approver(request: ApprovalRequest) -> Approval:
    """Stands in for a chat message or a ticket."""
    if request.args["cents"] < 10_000:
        return Approval(approved=True, by="support-lead")
    return Approval(approved=False, by="support-lead", note="Offer store credit.")


guard = Guard(policy=Path(__file__).with_name("team.yaml"), approver=approver)


@guard.protect
def refund(order_id: str, cents: int) -> str:
    """Refund an order to the customer's card."""
    return f"refunded {cents} cents of {order_id}"


for cents in (500, 5_000, 50_000):
    try:
        print(refund("A1", cents))
    except Blocked as blocked:
        print(f"{blocked.cause}: {blocked}")
