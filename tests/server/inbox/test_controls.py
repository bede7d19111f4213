"""The halt switch and the budgets."""

import pytest
from playwright.sync_api import expect

from guardrail import Blocked

BUDGET = """
budgets:
  - {id: credits-a-day, when: 'tool == "credit"', per: args.customer, window: 24h, max_calls: 2, sum: args.cents,
     max_sum: 5000, action: escalate}
"""


def test_a_reviewer_halts_an_agent_from_its_call_and_resumes_it(desk, visit, accessible):
    here = desk(BUDGET)

    def credit(customer, **ids):
        with here.guard.authorize("credit", {"customer": customer, "cents": 1200}, **ids):
            pass

    for customer in ("acme", "acme", "globex"):
        credit(customer)
    call = here.push("main")
    screen = visit(here.link("ana"))
    page, banner = screen.page, screen.page.locator("#banners")
    screen.open(call)
    screen.body.get_by_text("Details").click()
    page.get_by_role("link", name="Halt this agent").click()
    acme, globex = (page.get_by_role("listitem").filter(has_text=name) for name in ("acme", "globex"))
    expect(acme).to_have_text("acmeSpent2 of 2 calls2,400 of 5,000 args.cents")
    expect(globex).to_have_text("globex1 of 2 calls1,200 of 5,000 args.cents")

    page.get_by_label("Reason").fill("It is looping.")
    page.get_by_role("button", name="Halt calls of the requester release-agent").dblclick()
    expect(banner).to_contain_text("Halted: calls of the requester release-agent.")
    expect(page.locator(".halt")).to_contain_text("ana halted")
    with pytest.raises(Blocked, match="It is looping"):
        credit("initech")
    credit("globex", requester="another-agent")
    expect(globex).to_contain_text("Spent")
    accessible(page, "controls")

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Resume").click()
    expect(banner).to_be_empty()
    credit("initech")


def test_a_halt_from_elsewhere_and_a_broken_policy_are_told_on_every_page(desk, visit, run):
    here = desk()
    banner = visit(here.server.link, "phone").page.locator("#banners")
    run("halt")
    here.policy.write_text("rules: [")
    expect(banner).to_contain_text("Halted: every call.")
    expect(banner).to_contain_text("The changed policy does not load")
