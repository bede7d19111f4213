"""What a reviewer is shown of a call."""

import json

from playwright.sync_api import expect

# Whether the first letter of a word is drawn to the left of its second.
LEFT_TO_RIGHT = """(node, word) => {
  const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  while (!texts.nextNode().data.includes(word));
  const [first, second] = [0, 1].map((offset) => {
    const [range, at] = [new Range(), texts.currentNode.data.indexOf(word) + offset];
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + 1);
    return range.getBoundingClientRect().left;
  });
  return first < second;
}"""


def test_on_a_phone_a_long_call_leads_with_its_reason_and_keeps_the_buttons_in_reach(desk, visit, accessible):
    here = desk()
    rows = [{"id": number, "email": f"customer{number}@example.com", "note": "x" * 80} for number in range(60)]
    wide = here.ask("import_rows", {"rows": rows, **{f"option_{number}" + "_x" * 40: number for number in range(20)}})
    here.push("main")
    screen = visit(here.server.link, "phone")
    with screen.page.expect_response("**/requests?*") as listed:
        expect(screen.rows).to_have_count(2)
    assert len(listed.value.body()) < len(json.dumps(rows)) / 3
    accessible(screen.page, "phone-list")
    screen.open(wide)
    expect(screen.body.get_by_text("A person checks these.")).to_be_in_viewport(ratio=1)
    expect(screen.button("Approve")).to_be_in_viewport(ratio=1)
    expect(screen.body.get_by_text("60 items")).to_be_in_viewport()
    assert screen.body.evaluate("node => node.scrollHeight / innerHeight") < 2.5
    expect(screen.button("Approve")).to_be_enabled()
    accessible(screen.page, "phone-call")

    screen.body.get_by_role("button", name="Show all 302 lines").click()
    screen.body.get_by_text("13 more arguments").click()
    expect(screen.body).to_contain_text("customer59@example.com")
    expect(screen.body).to_contain_text("option_19")
    expect(screen.button("Approve")).to_be_in_viewport(ratio=1)
    assert screen.body.evaluate("node => node.scrollWidth") == 375
    screen.call.get_by_role("link", name="Back to the list").click()
    expect(screen.row(wide)).to_be_focused()


def test_a_change_to_a_file_is_a_diff(desk, visit, accessible):
    here = desk()
    old = "".join(f"setting_{number} = {number}\n" for number in range(40))
    new = old.replace("setting_30 = 30", "setting_30 = 0")
    patch = "*** Begin Patch\n*** Update File: a.py\n@@\n-safe = True\n+safe = False\n*** End Patch"
    cases = [
        ("write_file", {"path": "a.py", "content": "one\ntwo\n"}, [], ["one", "two"]),
        ("apply_patch", {"patch": patch}, ["safe = True"], ["safe = False"]),
        ("edit_file", {"path": "a.py", "edits": [{"oldText": "a\nb", "newText": "a\nc"}]}, ["b"], ["c"]),
        ("edit_file", {"path": "a.py", "old_string": old, "new_string": new}, ["setting_30 = 30"], ["setting_30 = 0"]),
    ]
    permits = [here.ask(tool, args) for tool, args, _, _ in cases]
    screen = visit(here.server.link, color_scheme="dark")
    for permit, (_, _, going, coming) in zip(permits, cases, strict=True):
        screen.open(permit)
        expect(screen.body.locator("del")).to_have_text(going)
        expect(screen.body.locator("ins")).to_have_text(coming)
    expect(screen.body).to_contain_text("28 unchanged lines")
    expect(screen.button("Approve")).to_be_enabled()
    accessible(screen.page, "diff-dark")


def test_a_call_is_shown_with_what_the_user_asked_and_what_came_before(desk, visit, accessible):
    here = desk()
    chat = here.guard.conversation("release-41")
    chat.user("Fix the rounding bug in the checkout.")
    chat.user("Good. Squash those commits and put them on a branch for review.")
    for command in ("npm test", "git rebase -i HEAD~3", "git status"):
        with here.guard.authorize("bash", {"command": command}, conversation=chat):
            pass
    push = here.ask("bash", {"command": "git push --force origin main"}, conversation=chat, cwd="/srv/shop")
    here.ask("refund", {"order": "A-1042", "cents": 90_000}, requester="support-agent")
    here.ask("run_sql", {"query": "DROP TABLE invoices_2023"}, requester="analyst-agent")
    here.ask("send_email", {"to": "all@example.com", "subject": "Price changes"}, requester="support-agent")
    screen = visit(here.link("ana", "finance"))
    expect(screen.rows).to_have_count(4)
    accessible(screen.page, "nothing-open")
    screen.open(push)
    expect(screen.body.locator("blockquote")).to_contain_text("put them on a branch for review")
    expect(screen.body.locator(".before code")).to_have_text(["npm test", "git rebase -i HEAD~3", "git status"])
    expect(screen.body).to_contain_text("In /srv/shop")
    expect(screen.button("Approve")).to_be_enabled()
    accessible(screen.page, "waiting")
    for title in ("1 earlier message", "How it was judged", "Details"):
        screen.body.get_by_text(title).click()
    expect(screen.body).to_contain_text("Fix the rounding bug")
    expect(screen.body.locator(".deciding")).to_contain_text("git push --force origin main")
    accessible(screen.page, "unfolded")


def test_a_call_with_no_directory_is_shown_in_none(served, visit):
    server = served(workspace=None)
    call = server.agent.post("/v1/authorize", json={"tool": "bash", "args": {"command": "git push -f"}}).json()
    screen = visit(f"{server.link}&call={call['id']}")
    expect(screen.body).to_contain_text("What will run")
    expect(screen.body.locator(".facts")).to_be_empty()


def test_prose_reads_in_its_own_direction_and_a_command_in_the_order_that_it_runs(desk, visit, picture):
    here = desk()
    chat = here.guard.conversation("c")
    chat.user("שלח את החשבונית")
    mail = {"to": "a@example.com", "body": "שלום דנה, החשבונית מצורפת.", "meta": {"title": "مرحبا بكم"}}
    prose = here.ask("send_email", mail, conversation=chat)
    command = here.ask("bash", {"command": "git push --force שלום עולם", "description": "דוחף ענף"})
    screen = visit(here.server.link)
    screen.open(prose)
    picture(screen.page, "prose")
    parts = [(screen.body.locator(".fields"), word) for word in ("שלום", "مرحبا")]
    parts += [(screen.body.locator("blockquote"), "שלח"), (screen.head, "שלום"), (screen.row(prose), "שלום")]
    assert [part.evaluate(LEFT_TO_RIGHT, word) for part, word in parts] == [False] * 5
    screen.open(command)
    parts = [screen.body.locator(".fields"), screen.body.locator(".why"), screen.head, screen.row(command)]
    assert [part.evaluate(LEFT_TO_RIGHT, "שלום") for part in parts] == [True] * 4
    assert not screen.body.locator(".fields").evaluate(LEFT_TO_RIGHT, "דוחף")


def test_an_agents_text_stays_text_and_hides_nothing(desk, visit, run):
    here, markup = desk(), "<img src=x onerror=alert(1)>"
    call = here.push(f"'{markup}' 'a\u202eb\u200b\x1b[2K\r\u3164' " + "x" * 300)
    screen = visit(here.server.link, "phone")
    screen.open(call)
    expect(screen.body.locator("pre")).to_contain_text(markup)
    expect(screen.body.locator("pre mark")).to_have_text(["U+202E", "U+200B", "ESC", "CR", "U+3164"])
    expect(screen.page.locator("main img")).to_have_count(0)
    assert screen.page.locator("main").evaluate("node => node.scrollWidth") == 375
    assert r"a\u202eb\u200b\x1b[2K\r\u3164" in run("approvals", "list")[1]
