"""Ask once: the choice beside Approve, and the page of prompts and grants."""

import pytest
from playwright.sync_api import expect

from guardrail import Approval

REFUND = {"order": "A1", "cents": 5000}


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_reviewer_sees_what_a_grant_covers_then_makes_and_revokes_it(desk, visit, accessible, size):
    here = desk()
    for order in ("A2", "A3"):
        here.guard.answer(here.ask("refund", REFUND | {"order": order}).id, Approval(approved=True, by="bo"), via="cli")
    call = here.ask("refund", REFUND)
    screen = visit(here.link("ana"), size)
    page, approve = screen.page, screen.button("Approve")
    screen.open(call)
    expect(approve).to_be_enabled()
    take = screen.hold("**/requests/*/grants")
    page.get_by_label("Calls like it, for good").check()
    held = take()
    page.wait_for_timeout(600)
    expect(approve).to_be_disabled()  # Until what it covers is on screen.
    held.continue_()
    expect(screen.call).to_contain_text('"cents" may be any amount above 0, up to 5,000.')
    expect(screen.call).to_contain_text("It would have covered 2 recent prompts.")
    expect(approve).to_be_enabled()
    accessible(page, f"grant-{size}")
    approve.click()
    expect(screen.standing).to_contain_text("Approved by ana, who also allowed calls like this for good.")

    def verdict():
        return here.guard.check("refund", {"order": "A9", "cents": 100}).action

    assert verdict() == "allow"
    page.get_by_role("link", name="Prompts").click()
    expect(page.locator(".prompt")).to_contain_text("refund3 prompts100% approved")
    expect(page.locator(".grant")).to_contain_text("By ana")
    accessible(page, f"prompts-{size}")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke").click()
    expect(page.locator(".grant")).to_have_count(0)
    assert verdict() == "escalate"


def test_the_floor_gets_no_grant_and_a_rejection_can_be_taken_back(desk, visit):
    here = desk()
    args = {"command": "psql -c 'DELETE FROM users'"}
    call = here.ask("bash", args, conversation="c1")
    screen = visit(here.link("ana"))
    page = screen.page
    screen.open(call)
    page.get_by_label("For this conversation").check()
    expect(screen.call).to_contain_text("The floor asks about it, which no grant loosens.")
    page.wait_for_timeout(600)
    expect(screen.button("Approve")).to_be_disabled()
    screen.button("Reject").click()
    page.get_by_label("Message to the agent").fill("Add a <b>filter</b>.")
    screen.button("Reject this call").click()
    expect(screen.standing).to_contain_text("was recorded")
    refusal = here.guard.check("bash", args, conversation="c1").reasons[0].grant

    page.goto(f"{here.server.url}/#prompts&grant={refusal}")
    expect(page.locator(".grant")).to_be_focused()
    expect(page.locator(".grant")).to_contain_text("They said: Add a <b>filter</b>.")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Take back").click()
    expect(page.get_by_text(f"{refusal} is no longer in force.")).to_be_visible()
    assert here.guard.check("bash", args, conversation="c1").action == "escalate"
