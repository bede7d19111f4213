import pytest
from playwright.sync_api import expect

from guardrail import Blocked, QueueApprover

ASK = """rules: [{id: ask, when: 'tool == "issue_refund" || "--force" in words', action: escalate, reason: Ask.}]"""


@pytest.fixture
def agent(make_guard, background, calm):
    """Start a call that waits in the queue. It comes to the arguments that ran, or the refusal."""
    guard = make_guard(
        ASK,
        model=calm,
        approver=QueueApprover(),
        requester="release-agent",
        workspace="/srv/shop",
        approval_timeout_s=300,
    )

    def call(tool, args):
        try:
            with guard.authorize(tool, args, run_id="nightly-41") as permit:
                return permit.args
        except Blocked as blocked:
            return str(blocked)

    return lambda tool, **args: background(call, tool, args)


def settle(page, count):
    expect(page.locator("article")).to_have_count(count)
    page.wait_for_timeout(600)  # The page ignores an approval that comes just after it moved.


def test_a_reviewer_makes_a_program_known_only_where_one_is_unknown(served, page, agent, make_guard):
    page.goto(served().link)
    call = agent("bash", command="zorpctl sync")
    settle(page, 1)
    agent("run_sql", query="DROP TABLE invoices")
    settle(page, 2)
    expect(page.get_by_role("checkbox")).to_have_count(1)
    expect(page.locator(".remedy").first).to_contain_text("guardrail cards know zorpctl")
    page.get_by_label("make zorpctl known").check()
    page.keyboard.press("a")
    assert call.result(60) == {"command": "zorpctl sync"}
    assert make_guard().check("bash", "zorpctl sync").unknown_programs == []
    settle(page, 1)
    page.get_by_role("button", name="Reject").click()
    page.keyboard.press("Enter")
    settle(page, 0)


def test_a_reviewer_approves_edits_and_rejects_from_the_keyboard(store, served, page, agent, logged):
    page.goto(served().link)
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert "token" not in page.url
    calls = []
    for tool, args in (
        ("bash", {"command": "npm test && git push --force origin main"}),
        ("issue_refund", {"order_id": 2**53 + 1, "cents": 90_000, "api_key": "hunter2-x"}),
        ("run_sql", {"query": "DROP TABLE invoices"}),
    ):
        calls.append(agent(tool, **args))
        settle(page, len(calls))
    expect(page.locator(".selected .deciding")).to_contain_text("git push --force origin main")
    expect(page.locator(".selected .clock")).to_contain_text("left")
    assert "hunter2" not in page.content()

    page.keyboard.press("a")
    assert calls[0].result(60) == {"command": "npm test && git push --force origin main"}
    settle(page, 2)
    page.keyboard.press("e")
    page.get_by_label("cents").fill("nine")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("cents is not valid JSON")).to_be_visible()
    page.get_by_label("cents").fill("900")
    page.keyboard.press("Control+Enter")
    assert calls[1].result(60) == {"order_id": 2**53 + 1, "cents": 900, "api_key": "hunter2-x"}
    settle(page, 1)
    page.get_by_label("Teach the guard").select_option("always_ask")
    page.locator("article").focus()
    page.keyboard.press("r")
    page.keyboard.type("Archive it, and keep a copy.")
    page.keyboard.press("Enter")
    assert "They said: Archive it, and keep a copy." in calls[2].result(60)
    answers = [(r["approval"]["by"], r["approval"]["via"], r["approval"]["teach"]) for r in logged()]
    assert answers == [("local-reviewer", "inbox", lesson) for lesson in (None, None, "always_ask")]

    settle(page, 0)
    page.keyboard.press("/")
    expect(page.locator("details")).to_have_count(3)
    page.locator("summary").nth(1).click()
    expect(page.get_by_text("Edited to")).to_be_visible()
    page.get_by_label("Search").fill("invoices")
    expect(page.locator("details")).to_have_count(1)
    page.get_by_role("link", name="Trends").click()
    expect(page.get_by_role("img", name="escalated").last).to_be_visible()
    expect(page.locator(".tool")).to_have_count(3)


def test_on_a_phone_an_agents_text_stays_text_and_hides_nothing(served, page, agent, waiting, run):
    server, markup = served(), "<img src=x onerror=alert(1)>"
    call = agent("bash", command=f"git push --force origin '{markup}' 'a\u202eb\u200b\x1b[2K\r\u3164' " + "x" * 300)
    (request,) = waiting()
    page.set_viewport_size({"width": 375, "height": 760})
    page.goto(f"{server.url}/#call={request['id']}")
    page.get_by_label("Your reviewer token").fill("grt_wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_text("A valid token is needed")).to_be_visible()
    page.get_by_label("Your reviewer token").fill(server.link.partition("=")[2])
    page.keyboard.press("Enter")
    settle(page, 1)
    expect(page.locator("article pre")).to_contain_text(markup)
    assert page.locator("article pre mark").all_inner_texts() == ["U+202E", "U+200B", "ESC", "CR", "U+3164"]
    assert page.locator("article img").count() == 0
    assert page.locator("html").bounding_box()["width"] == 375
    assert page.locator("html").evaluate("node => node.scrollWidth") == 375
    assert r"a\u202eb\u200b\x1b[2K\r\u3164" in run("approvals", "list")[1]
    page.get_by_role("button", name="Approve").click()
    assert markup in call.result(60)["command"]


def test_a_key_press_does_not_land_on_the_next_call_when_someone_else_was_first(served, page, agent, waiting, run):
    page.goto(served().link)
    for number in (1, 2):
        agent("bash", command=f"git push --force origin b{number}")
        settle(page, number)
    run("approvals", "reject", waiting()[0]["id"])
    settle(page, 1)
    page.keyboard.press("a")
    settle(page, 1)
    assert run("approvals", "reject", waiting()[0]["id"])[0] == 0
