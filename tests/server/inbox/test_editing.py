"""An edit is judged before it can be approved, and what was typed is never lost."""

from playwright.sync_api import expect


def judge(screen, field, text):
    screen.call.get_by_label(field).fill(text)
    screen.page.keyboard.press("Control+Enter")
    return screen.call.locator(".answer-form [role=status]")


def test_an_edit_that_cannot_run_is_refused_and_can_be_corrected(desk, visit, answers):
    here = desk()
    push = here.push("main")
    refund = here.ask("refund", {"order": 2**53 + 1, "cents": 900, "api_key": "hunter2-x", "memo": "a\r\nb"})
    screen = visit(here.server.link)
    faults = {
        push: ("command", {"rm -rf ~": "it would be blocked", "git push 'main": "command: ", " ": "command: "}),
        refund: ("cents", dict.fromkeys(["null", "9.50", "1e999", "nine"], "cents: ")),
    }
    for permit, (field, cases) in faults.items():
        screen.open(permit)
        screen.button("Edit").click()
        for text, told in cases.items():
            expect(judge(screen, field, text)).to_contain_text(told)
            expect(screen.call.get_by_label(field)).to_have_value(text)
            expect(screen.button("Approve as edited")).to_have_count(0)
    assert answers() == {}
    assert "hunter2" not in screen.page.content()

    screen.call.get_by_label("memo").fill("a\nb\nc")
    expect(judge(screen, "cents", "450").locator("ins")).to_have_text(["450", "bCR", "c"])
    expect(screen.button("Approve as edited")).to_be_enabled()
    screen.page.keyboard.press("Control+Enter")
    expect(screen.standing).to_contain_text("Edited and approved by local-reviewer")
    refund.start()
    assert refund.args == {"order": 2**53 + 1, "cents": 450, "api_key": "hunter2-x", "memo": "a\r\nb\r\nc"}
    expect(screen.head).to_contain_text("cents=450")


def test_a_graver_edit_is_confirmed_and_a_verdict_is_only_for_the_text_that_was_judged(desk, visit, accessible):
    here = desk()
    push = here.push("main")
    screen = visit(here.server.link)
    screen.open(push)
    screen.button("Edit").click()
    graver = "git push --force origin main && psql -c 'DROP TABLE invoices'"
    confirm = screen.call.get_by_label("I mean to approve the graver call")

    take = screen.hold("**/edit")
    verdict = judge(screen, "command", "git status")
    slow = take()
    screen.call.get_by_label("command").fill(graver)
    with screen.page.expect_request_finished(lambda request: request.url.endswith("/edit")):
        slow.continue_()
    screen.page.unroute("**/edit")
    expect(verdict).to_be_empty()
    expect(screen.button("Judge the edit")).to_be_visible()

    screen.button("Judge the edit").click()
    expect(verdict).to_contain_text("graver than what the agent asked for.")
    expect(verdict).to_contain_text("DROP TABLE invoices drops a table")
    accessible(screen.page, "editing")
    screen.page.wait_for_timeout(600)
    expect(screen.button("Approve as edited")).to_be_disabled()
    confirm.check()
    screen.button("Approve as edited").click()
    expect(screen.standing).to_contain_text("Your edit of bash")
    expect(screen.standing).to_contain_text("was recorded.")
    push.start()
    assert push.args == {"command": graver}
