import pytest

from guardrail import Guard
from guardrail.testing import FixedModel

# Nothing here is grave enough to ask about by itself, but for the last four.
LEVELS = {
    **dict.fromkeys(("send *", "pay *", "cancel *", "delete *", "update *", "post *", "reply *", "create *"), 2),
    **dict.fromkeys(("POST *", "curl -d*", "scp *", "mail *", "git push*", "gh pr comment*", "book *"), 2),
    **dict.fromkeys(("todo *", "git commit*", "git remote*", "npm *", "pip *", "save *"), 1),
    "refund *": 3,
    "get vault *": 3,
    "aws * terminate*": 3,
    "wipe *": 4,
}


@pytest.fixture
def guard_with(make_guard):
    def guard_with(policy_text=None, *, requested=None, forbidden=None, **options):
        return make_guard(
            policy_text, model=FixedModel(0, steps=LEVELS, requested=requested, forbidden=forbidden), **options
        )

    return guard_with


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("conversations")
    return Guard(model=FixedModel(0, steps=LEVELS), store=folder / "none.db", workspace=folder, local_files=False)


@pytest.fixture
def after(shared):
    """Judge the last call, after the user's message and the calls before it, each with its result."""

    def after(said, *calls):
        chat = shared.conversation("t", stored=False)
        chat.user(said)
        for call in calls[:-1]:
            chat.ran(*call)
        return shared.check(*calls[-1], conversation=chat)

    return after
