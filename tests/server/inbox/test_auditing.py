"""The log and the trends, as an auditor uses them."""

import contextlib
import json
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from guardrail import Approval, Blocked
from guardrail.store import Sender
from guardrail.testing import FixedModel

LONG = "warehouse_" * 15
BUDGET = "budgets: [{id: refunds, when: 'tool == \"refund\"', window: 24h, sum: args.cents, max_sum: 900000}]"


@pytest.fixture
def audit(desk, clock, make_guard, new_page):
    """55 routine calls, just under a week old, and then one call of each other kind."""
    here, model = desk(BUDGET), FixedModel(0, steps={"git push*": 3})
    guard, answer = here.guard, here.guard.store.requests.answer
    clock.skip(-7 * 86_400 + 300)
    for number in range(55):
        with guard.authorize("bash", {"command": f"cat {number}.txt"}):
            pass
    clock.skip(7 * 86_400 - 300)
    here.push("late")
    clock.skip(1000)
    with make_guard(shadow=True, model=model).authorize("bash", {"command": "git push --force"}):
        pass
    with make_guard(model=model, requester=LONG).authorize(LONG, {"rows": "x" * 5000, "table": "orders"}):
        pass
    refund = here.ask("refund", {"order": "A1", "cents": 25_000}, context={"customer": "Zoë"}, conversation="chat-7")
    for name in ("ana", "bo"):
        answer(refund.id, Approval(approved=True, by=name, note=f"Checked by {name}."), "inbox", Sender(("finance",)))
    edited, rejected, waiting = map(here.push, ("main", "release", "next"))
    edited.answer(Approval(approved=True, by="ana", args={"command": "git push origin topic"}), via="inbox")
    rejected.answer(Approval(approved=False, by="bo", note="Not today."), via="inbox")
    for permit in (refund, edited, rejected):
        with contextlib.suppress(Blocked), permit:
            pass

    def visit(address, size="desktop", **options):
        page = new_page(size, timezone_id="Asia/Tokyo", locale="en-GB", **options)
        page.goto(here.server.link.replace("#", f"#{address}&"))
        return page, page.locator(".log-row"), page.locator(".tally p")

    return SimpleNamespace(visit=visit, refund=refund, edited=edited, waiting=waiting)


def test_the_filters_the_page_and_the_open_call_survive_a_reload_and_back(audit):
    page, rows, count = audit.visit("audit")
    expect(count).to_have_text("1–50 of 62 calls")
    for status, branch in (("rejected", "release"), ("expired", "late"), ("waiting", "next")):
        page.get_by_label("Status").select_option(status)
        expect(rows).to_have_text([re.compile(f"origin {branch}{status}")])
    page.get_by_role("link", name="Clear the filters").click()
    for label, text, found in (("Approver", "Ana", 2), ("Conversation", "chat-7", 1), ("Requester", "nobody", 0)):
        page.get_by_label(label).fill(text)
        expect(count).to_have_text(re.compile(f"^{found} matching call"))
    page.go_back()
    expect(page.get_by_label("Requester")).to_have_value("")
    expect(count).to_have_text("1 matching call")

    page.get_by_role("link", name="Clear the filters").click()
    page.get_by_label("Tool").fill("bash")
    expect(count).to_have_text("1–50 of 60 matching calls")
    page.get_by_role("link", name="Older").click()
    expect(count).to_have_text("51–60 of 60 matching calls")
    rows.last.click()
    expect(page.locator(".record")).to_contain_text("cat 0.txt")
    page.reload()
    expect(page.locator(".record")).to_contain_text("cat 0.txt")
    expect(page.get_by_label("Tool")).to_have_value("bash")
    expect(rows).to_have_count(10)
    page.go_back()
    expect(page.locator(".record")).to_have_count(0)
    page.go_back()
    expect(count).to_have_text("1–50 of 60 matching calls")

    day = page.evaluate(
        "time => new Date(time).toLocaleDateString('sv')", rows.last.locator("time").get_attribute("datetime")
    )
    page.get_by_label("To", exact=True).fill(day)
    expect(count).to_have_text(re.compile(r"of 55 matching calls before .* 00:00:00 GMT\+9"))
    page.reload()
    expect(page.get_by_label("To", exact=True)).to_have_value(day)

    page.evaluate("id => location.hash += `&call=${id}`", audit.refund.id)  # It is not among those that match.
    expect(page.locator(".record")).to_contain_text("Checked by bo.")


def test_a_failed_or_late_load_leaves_no_rows_under_another_filter(audit):
    page, rows, count = audit.visit("audit")
    expect(rows).to_have_count(50)
    held = []
    page.route("**/v1/audit?*status=rejected*", lambda route: held.append(route))
    page.route("**/v1/audit?*status=waiting*", lambda route: route.abort(), times=1)
    page.get_by_label("Status").select_option("rejected")
    expect(rows).to_have_count(0)
    page.get_by_label("Status").select_option("waiting")
    expect(page.get_by_role("alert").filter(has_text="The log could not be loaded")).to_be_visible()
    with page.expect_response("**/v1/audit?*status=rejected*") as late:
        held[0].continue_()
    late.value.finished()
    expect(rows).to_have_count(0)
    expect(count).to_have_text("")
    page.get_by_role("button", name="Try again").click()
    expect(rows).to_have_text([re.compile("origin next")])


@pytest.mark.parametrize(("size", "scheme"), [("desktop", "light"), ("phone", "dark")])
def test_a_row_shows_what_ran_and_a_record_all_that_happened(audit, accessible, picture, size, scheme):
    page, rows, _ = audit.visit("audit", size, color_scheme=scheme)
    expect(rows.filter(has_text="edited")).to_have_text([re.compile("git push origin topicsucceeded.*answered by ana")])
    expect(rows.filter(has_text="shadow")).to_have_text([re.compile("escalate.*git push --force")])
    assert rows.filter(has_text="warehouse").evaluate(
        """row => [...row.querySelectorAll(".what > *, .status, time")].map((part) => part.getBoundingClientRect())
            .every((part) => part.width > 40 && part.height < 30 && part.right <= innerWidth)"""
    )
    picture(page, f"log-{size}")

    page.get_by_label("Search", exact=True).fill(audit.refund.id[:8])
    expect(rows).to_have_count(1)
    rows.click()
    events = page.locator(".history > li")
    told = ["Finance approves", "ana, with more approvals needed", "Checked by bo.", "was used", "Succeeded"]
    expect(events).to_contain_text(told)
    expect(events.locator("time")).to_have_text([re.compile(r" 20\d\d, \d\d:\d\d:\d\d GMT\+9$")] * 5)
    expect(page.locator(".record")).to_contain_text(re.compile("chat-7.*customerZoë.*Budget refunds"))
    events.last.scroll_into_view_if_needed()
    accessible(page, f"record-{size}")

    page.evaluate("id => location.hash = `audit&search=${id}`", audit.edited.id)
    expect(page.locator(".record")).to_contain_text(re.compile("What ran.*origin topic.*Edited from.*origin main"))
    page.locator(".history").scroll_into_view_if_needed()
    picture(page, f"edited-{size}")


def test_the_trends_count_the_allowed_calls_and_agree_with_the_command_line(audit, accessible, picture, run):
    page, _, count = audit.visit("trends")
    found = json.loads(run("audit", "stats", "--since", "7d", "--json")[1])
    assert (found["decisions"], found["approvals"]["approved"]) == ({"allow": 56, "escalate": 6}, 2)
    figures = ["62calls", "56allowed", "6escalated", "0blocked", "2approved", "1rejected"]
    expect(page.locator(".totals .card")).to_have_text(figures)
    accessible(page, "trends-desktop")
    page.set_viewport_size({"width": 375, "height": 700})
    picture(page, "trends-phone")
    page.get_by_label("Period").select_option("1")
    page.reload()
    page.get_by_role("link", name="1 allowed").click()
    expect(count).to_contain_text("1 matching call from")
    page.route("**/v1/stats*", lambda route: route.abort())
    page.go_back()
    expect(page.get_by_text("The trends could not be loaded")).to_be_visible()
    expect(page.locator(".totals")).to_have_count(0)


def test_a_search_waits_for_the_index_and_shows_how_far_it_is(desk, visit):
    here = desk()
    here.push("one")
    screen = visit(here.server.link)
    take = screen.hold("**/v1/audit?*")
    expect(screen.rows).to_have_count(1)
    screen.page.goto(f"{here.server.url}/#audit&search=origin")
    take().fulfill(status=202, json={"unindexed": 250})
    expect(screen.page.get_by_text("250 to go")).to_be_visible()
    take().continue_()
    expect(screen.page.locator(".log-row")).to_have_count(1)
