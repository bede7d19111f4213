import pytest

from guardrail import Approval, Blocked
from guardrail.testing import FixedModel

ASKED = [
    "git push*",
    "kubectl delete*",
    "kubectl apply*",
    "refund*",
    "cancel order*",
    "set price*",
    "curl -X*",
    "UPDATE*",
]


@pytest.fixture
def model():
    return FixedModel(0, steps={"terraform destroy*": 4, **dict.fromkeys(ASKED, 3)})


class Desk:
    """A guard, and a person who gives `reply` whenever they are asked."""

    def __init__(self, make_guard, policy, options):
        self.guard, self.reply, self.asked = make_guard(policy, approver=self._approve, **options), True, []

    def _approve(self, request):
        self.asked.append(request)
        return self.reply

    def __call__(self, args, tool="bash", *, reply=True, **about):
        """What becomes of a call: "asked", "ran" with no question, or the cause for which it was stopped with none."""
        self.reply, before, about = reply, len(self.asked), {"conversation": "c1"} | about
        try:
            with self.guard.authorize(tool, {"command": args} if isinstance(args, str) else args, **about):
                result = "ran"
        except Blocked as blocked:
            result, self.message = blocked.cause, str(blocked)
        return "asked" if len(self.asked) > before else result

    def grant(self, kind, *call, **about):
        assert self(*call, reply=Approval(approved=True, by="ana", grant=kind), **about) == "asked"
        return next(iter(self.guard.grants()), None)


@pytest.fixture
def new_desk(make_guard, model):
    return lambda policy="extends: default\ngates: {block: {critical: null}}", **options: Desk(
        make_guard, policy, {"model": model} | options
    )


@pytest.fixture
def ask(new_desk):
    return new_desk()
