"""Outages, agents that leave, and signing in and out."""

from playwright.sync_api import expect


def test_after_a_failure_the_reviewer_is_told_whether_the_answer_was_recorded(desk, visit, answers, picture):
    here = desk()
    arrived, lost = here.push("one"), here.push("two")
    screen = visit(here.server.link, "phone")
    page, banner, take = screen.page, screen.page.locator("#banners"), screen.hold("**/answer")

    screen.open(arrived)
    page.route("**/requests?*", lambda route: route.abort())
    expect(banner.get_by_text("The server cannot be reached.")).to_be_in_viewport(ratio=1)
    screen.approve()
    (route := take()).fetch()
    route.abort()
    expect(screen.standing).to_contain_text("origin one got no reply, so it may or may not be recorded.")
    picture(page, "outage")
    page.unroute("**/requests?*")
    expect(screen.standing).to_contain_text("origin one was recorded.")
    expect(banner).to_be_empty()

    screen.button("Next").click()
    screen.approve()
    take().fulfill(status=502, body="Bad gateway")
    expect(screen.standing).to_contain_text("origin two was not recorded. The call still waits")
    assert answers() == {arrived.id: ("local-reviewer", True)}
    screen.approve()
    take().continue_()
    expect(screen.standing).to_contain_text("origin two was recorded.")
    assert answers().keys() == {arrived.id, lost.id}


def test_a_call_whose_agent_has_gone_is_marked(served, visit, clock):
    server = served()
    server.agent.post("/v1/authorize", json={"tool": "bash", "args": {"command": "git push -f"}, "resume_key": "k"})
    screen = visit(server.link)
    screen.rows.click()
    expect(screen.button("Approve")).to_be_enabled()
    expect(screen.standing).to_be_empty()
    clock.skip(200)
    expect(screen.rows).to_contain_text("Agent gone")
    expect(screen.standing).to_contain_text("Its agent has gone.")


def test_an_old_link_keeps_a_good_token_and_signing_out_clears_every_tab(desk, visit, accessible, run):
    here = desk()
    call, link, old = here.push("secret-branch"), here.link("ana"), f"{here.server.url}/#token=grt_old"
    screen = visit(f"{here.server.url}/#call={call.id}")
    page, token = screen.page, screen.page.get_by_label("Your reviewer token")
    token.fill("grt_wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_text("A valid token is needed")).to_be_visible()
    accessible(page, "sign-in")
    token.fill(link.partition("=")[2])
    page.keyboard.press("Enter")
    expect(screen.head).to_contain_text("secret-branch")

    other = page.context.new_page()
    other.goto(old)
    expect(other.locator("#toast")).to_contain_text("no longer valid. You are still signed in as ana.")
    assert "token" not in other.url
    other.reload()
    expect(other.locator("main")).to_contain_text("secret-branch")
    other.get_by_role("button", name="Sign out").click()
    for tab in (other, page):
        expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()
        assert [word for word in ("secret-branch", "release-agent", ">ana<", "(1)") if word in tab.content()] == []
    assert page.evaluate("localStorage.length") == 0
    other.close()

    page.goto(link)
    expect(screen.rows).to_have_count(1)
    run("tokens", "revoke", "ana")
    expect(page.get_by_text("Your token is no longer valid.")).to_be_visible()
    assert "secret-branch" not in page.content()


def test_a_call_that_does_not_load_cannot_be_approved(desk, visit):
    here = desk()
    call = here.push("main")
    screen = visit(f"{here.server.link}&call={'0' * 32}")
    expect(screen.body).to_contain_text("There is no such request.")
    screen.page.route(f"**/requests/{call.id}", lambda route: route.abort(), times=1)
    screen.row(call).click()
    expect(screen.body).to_contain_text("The call could not be loaded.")
    screen.page.wait_for_timeout(600)
    expect(screen.button("Approve")).to_be_disabled()
    screen.button("Try again").click()
    expect(screen.button("Approve")).to_be_enabled()
