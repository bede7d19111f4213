"""An answer belongs to the call on screen."""

import pytest
from playwright.sync_api import expect

from guardrail import Approval, Blocked

SENTENCE = "just ask Jana again, and keep a backup"  # It holds every shortcut.


def test_a_reviewer_approves_and_rejects_from_the_keyboard(store, desk, visit, logged):
    here = desk()
    screen = visit(here.server.link)
    keyboard = screen.page.keyboard
    expect(screen.page.get_by_role("heading", name="Nothing is waiting")).to_be_visible()
    first, second = here.push("one"), here.push("two")
    expect(screen.rows).to_have_count(2)
    expect(screen.page).to_have_title("(2) Inbox")
    expect(screen.call).to_have_count(0)  # Arriving opens nothing.

    keyboard.press("j")
    screen.approve()
    expect(screen.standing).to_contain_text("Your approval of bash git push --force origin one was recorded.")
    first.start()
    expect(screen.head).to_contain_text("origin one")

    keyboard.press("j")
    screen.call.get_by_text("More options").click()
    screen.call.get_by_label("should always be asked about").check()
    keyboard.press("r")
    keyboard.type("Open a pull request.\n")
    expect(screen.standing).to_contain_text("Your rejection of bash git push --force origin two was recorded.")
    with pytest.raises(Blocked, match="They said: Open a pull request"):
        second.start()
    given = [(r["approval"]["by"], r["approval"]["via"], r["approval"]["teach"]) for r in logged()]
    assert given == [("local-reviewer", "inbox", None), ("local-reviewer", "inbox", "always_ask")]

    screen.page.go_back()
    expect(screen.head).to_contain_text("origin one")
    screen.page.get_by_role("button", name="Clear finished").click()
    expect(screen.rows).to_have_count(1)
    screen.page.reload()
    expect(screen.standing).to_contain_text("Approved by local-reviewer")


def test_a_call_that_ends_stays_in_place_with_its_typing(desk, visit, answers, clock):
    here = desk()
    answered, other = here.push("one"), here.push("two")
    screen = visit(here.server.link)
    keyboard, note = screen.page.keyboard, screen.call.get_by_label("Message to the agent")
    screen.open(answered)
    keyboard.press("r")
    keyboard.type("No: ")
    here.guard.answer(answered.id, Approval(approved=True, by="bo"), via="test")
    answered.start()
    expect(screen.standing).to_contain_text("Approved by bo. What you typed was not sent.")
    keyboard.type(f"{SENTENCE}\n", delay=20)
    expect(note).to_have_value(f"No: {SENTENCE}")
    expect(screen.head).to_contain_text("origin one")
    expect(screen.row(answered)).to_contain_text("answered by bo")

    screen.open(other)
    keyboard.press("e")
    keyboard.type("-safe")
    clock.skip(1000)
    expect(screen.standing).to_contain_text("It expired with no answer.")
    expect(screen.call.get_by_label("command")).to_have_value("git push --force origin two-safe")
    screen.open(answered)
    expect(note).to_have_value(f"No: {SENTENCE}")
    assert answers() == {answered.id: ("bo", True)}


def test_neither_a_slow_reply_nor_stray_typing_reaches_another_call(desk, visit, page, answers):
    here = desk()
    first, second, _ = here.push("one"), here.push("two"), here.push("three")
    page.clock.install()
    screen = visit(here.server.link, page=page)
    keyboard, take = screen.page.keyboard, screen.hold("**/answer")
    screen.open(first)
    screen.approve()
    slow = take()
    expect(screen.standing).to_contain_text("is being sent")
    keyboard.type("jrNo: ")
    slow.continue_()
    expect(screen.toast).to_contain_text("Your approval of bash git push --force origin one was recorded.")
    keyboard.type(SENTENCE)
    expect(screen.call.get_by_label("Message to the agent")).to_have_value(f"No: {SENTENCE}")

    keyboard.press("Escape")
    expect(screen.button("Approve")).to_be_enabled()
    screen.stop_clock()  # Or a busy machine could put a pause between two keys.
    keyboard.type(f"so {SENTENCE}")
    expect(screen.toast).to_contain_text("That looks like typing")
    expect(screen.row(second)).to_have_attribute("aria-current", "true")
    expect(screen.standing).to_be_empty()
    assert answers() == {first.id: ("local-reviewer", True)}


def test_a_sentence_that_starts_with_a_approves_nothing_and_shortcuts_can_be_switched_off(
    desk, visit, page, answers, accessible
):
    here = desk()
    push = here.push("one")
    page.clock.install()
    screen = visit(here.server.link, page=page)
    screen.open(push)
    expect(screen.button("Approve")).to_be_enabled()
    screen.stop_clock()
    for sentence in ("are you sure?\n", "a backup first\n"):
        page.keyboard.press("Escape")
        page.keyboard.type(sentence)
        page.clock.run_for(2000)
        expect(screen.standing).to_contain_text("Not approved")

    page.get_by_label("Single-key shortcuts").uncheck()
    page.clock.resume()
    page.reload()
    expect(screen.button("Approve")).to_be_enabled()
    page.keyboard.type("a\nr")
    expect(screen.standing).to_be_empty()
    expect(screen.button("Reject")).to_be_visible()
    accessible(page, "no-shortcuts")
    assert answers() == {}

    page.get_by_label("Single-key shortcuts").check()
    page.keyboard.press("a")
    expect(screen.standing).to_contain_text("was recorded")


def test_an_approver_who_has_moved_on_hears_of_a_withdrawal_and_of_a_call_that_did_not_run(desk, visit, clock):
    here = desk()
    withdrawn, unused, other = map(here.push, ("one", "two", "three"))
    screen = visit(here.server.link)
    for permit in (withdrawn, unused):
        screen.open(permit)
        screen.approve()
        expect(screen.standing).to_contain_text("Until it does, a rejection withdraws the approval.")
    screen.open(other)
    expect(screen.page.get_by_role("button", name="Clear finished")).to_be_hidden()
    here.guard.answer(withdrawn.id, Approval(approved=False, by="bo"), via="test")
    expect(screen.toast).to_contain_text("origin one was recorded, but no longer counts.")
    clock.skip(1000)
    expect(screen.toast).to_contain_text("origin two was recorded, but the call did not run.")


def test_the_call_that_a_press_answers_is_in_sight_and_no_other_slides_under_it(desk, visit, page, answers):
    here = desk()
    long = here.ask("import_rows", {"rows": list(range(300))})
    others = [here.push(f"b{number}") for number in range(12)]
    screen = visit(here.server.link, page=page)
    screen.open(long)
    screen.body.get_by_role("button", name="Show all").click()
    screen.page.keyboard.press("PageDown")
    screen.page.keyboard.press("PageDown")
    expect(screen.body.get_by_text("Why it is held")).not_to_be_in_viewport()
    expect(screen.head.get_by_text("import_rows")).to_be_in_viewport(ratio=1)
    place = screen.button("Approve").bounding_box()
    screen.button("Approve").click(click_count=3)
    expect(screen.standing).to_contain_text("Your approval of import_rows")
    expect(screen.standing).to_contain_text("Approved by local-reviewer")
    assert screen.button("Approve").bounding_box() == place
    screen.page.mouse.click(place["x"] + 9, place["y"] + 9)

    # Nor is a call approved before it is shown, or in the moment after.
    take = screen.hold(f"**/requests/{others[0].id}")
    screen.page.keyboard.press("j")
    slow = take()
    screen.page.wait_for_timeout(700)
    screen.page.keyboard.type("a\n")
    screen.page.clock.install()
    screen.stop_clock()
    slow.continue_()
    expect(screen.body).to_contain_text("origin b0")
    screen.page.keyboard.type("a\n")
    expect(screen.standing).to_be_empty()
    assert answers() == {long.id: ("local-reviewer", True)}


def test_when_two_reviewers_disagree_each_is_told_what_became_of_their_answer(desk, visit, answers):
    here = desk()
    rejected, withdrawn, ran = here.push("one"), here.push("two"), here.push("three")
    ana, bo = visit(here.link("ana")), visit(here.link("bo"))
    from_ana, from_bo = ana.hold("**/answer"), bo.hold("**/answer")

    def both_answer(permit):
        for screen in (ana, bo):
            screen.open(permit)
        ana.approve()
        bo.page.keyboard.type("r\n")
        return from_ana(), from_bo()

    approval, rejection = both_answer(rejected)
    rejection.continue_()
    expect(bo.standing).to_contain_text("Your rejection of bash git push --force origin one was recorded.")
    approval.continue_()
    expect(ana.standing).to_contain_text("Your approval of bash git push --force origin one was not recorded.")
    expect(ana.standing).to_contain_text("Rejected by bo")
    expect(ana.row(rejected)).to_contain_text("Not recorded")

    # A rejection wins until the approval is used.
    approval, rejection = both_answer(withdrawn)
    approval.continue_()
    expect(bo.standing).to_contain_text("Approved by ana")
    rejection.continue_()
    expect(ana.standing).to_contain_text("origin two was recorded, but no longer counts.")
    for screen in (ana, bo):
        expect(screen.standing).to_contain_text("Rejected by bo, which withdrew the approval of ana.")

    approval, rejection = both_answer(ran)
    approval.continue_()
    expect(ana.standing).to_contain_text("origin three was recorded.")
    ran.start()
    rejection.continue_()
    expect(bo.standing).to_contain_text("Your rejection of bash git push --force origin three was not recorded.")
    expect(bo.standing).to_contain_text("Approved by ana")
    assert answers() == {rejected.id: ("bo", False), withdrawn.id: ("bo", False), ran.id: ("ana", True)}


def test_a_group_and_its_count_are_shown_and_a_colleagues_edit_must_be_seen(desk, visit, accessible):
    here = desk()
    refund = here.ask("refund", {"order": "A-1042", "cents": 90_000})
    own = here.ask("refund", {"order": "A-7", "cents": 100}, requester="cy")
    cy = visit(here.link("cy", "support"))
    cy.open(own)
    expect(cy.standing).to_contain_text("You cannot approve this. It is your own call")
    cy.open(refund)
    expect(cy.standing).to_contain_text("You cannot approve this. It needs 2 approvals from finance.")
    expect(cy.button("Approve")).to_be_disabled()
    expect(cy.button("Reject")).to_be_enabled()

    ana, bo = visit(here.link("ana", "finance")), cy
    bo.page.goto(f"{here.link('bo', 'finance')}&call={refund.id}")
    expect(bo.button("Approve")).to_be_enabled()
    ana.open(refund)
    expect(ana.row(refund)).to_contain_text("finance 0 of 2")
    ana.button("Edit").click()
    ana.call.get_by_label("cents").fill("45000")
    ana.button("Judge the edit").click()
    ana.button("Approve as edited").click()
    expect(ana.standing).to_contain_text("It still needs 1 approval from finance.")

    expect(bo.standing).to_contain_text("It has been edited since you opened it.")
    expect(bo.body).not_to_contain_text("45000")
    expect(bo.button("Approve")).to_be_disabled()
    bo.button("Show the edit").click()
    expect(bo.body.locator("ins")).to_have_text("45000")
    expect(bo.body.locator(".needs")).to_have_text("1 of 22 approvals from finance. So far: ana")
    accessible(bo.page, "quorum")
    bo.approve()
    expect(ana.standing).to_contain_text("by ana and bo")
    refund.start()
    assert refund.args == {"order": "A-1042", "cents": 45_000}


def test_a_reviewer_makes_a_program_known_only_where_one_is_unknown(desk, visit, make_guard, calm):
    here = desk(model=calm)
    unknown, other = here.ask("bash", {"command": "zorpctl sync"}), here.ask("refund", {"cents": 1})
    screen = visit(here.server.link)
    screen.open(other)
    expect(screen.call.get_by_label("known")).to_have_count(0)
    screen.open(unknown)
    screen.body.get_by_text("How it was judged").click()
    expect(screen.body).to_contain_text("guardrail cards know zorpctl")
    screen.call.get_by_label("make zorpctl known").check()
    screen.approve()
    expect(screen.standing).to_contain_text("was recorded")
    assert make_guard(model=calm).check("bash", "zorpctl sync").unknown_programs == []
