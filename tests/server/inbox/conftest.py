"""The inbox in a real Chromium. GUARDRAIL_TEST_SCREENSHOTS names a folder to keep pictures in."""

import os
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from guardrail import QueueApprover
from guardrail.testing import FixedModel

CHROMIUM = shutil.which("chromium")
# Each window would otherwise start a page for its address bar, which costs more than the test.
LEAN = [
    "--disable-gpu",
    "--disable-smooth-scrolling",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]
SIZES = {"desktop": {"width": 1200, "height": 760}, "phone": {"width": 375, "height": 700}}
POLICY = """
rules:
  - {id: ask, when: 'tool in ["refund", "import_rows", "send_email", "edit_file", "write_file", "apply_patch"]',
     action: escalate, reason: A person checks these.}
  - {id: large-refund, when: 'tool == "refund" && args.cents > 20000', action: escalate,
     reason: Finance approves large refunds., approvers: [finance], approvals: 2}
"""
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Playwright keeps an event loop running in this thread, so it has to end before any other file's tests."""
    if not CHROMIUM and not os.environ.get("GUARDRAIL_TEST_BROWSER"):
        pytest.skip("no Chromium")
    # Whatever its profile, it keeps crash reports and caches in the user's folders.
    scratch = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(tmp_path_factory.mktemp("chromium")))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=LEAN, env=os.environ | scratch)


def _open(browser, errors, **options):
    """An error in a script, or a breach of the content policy, goes into `errors`."""
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    return page


@pytest.fixture
def new_page(browser):
    """A window with storage of its own, which is closed after the test."""
    pages, errors = [], []

    def new_page(size="desktop", **options):
        pages.append(_open(browser, errors, viewport=SIZES[size], has_touch=size == "phone", **options))
        return pages[-1]

    yield new_page
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def picture():
    def picture(page, name):
        if folder := os.environ.get("GUARDRAIL_TEST_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}.png"))

    return picture


@pytest.fixture
def accessible(picture):
    """Check the screen with all of axe-core's default rules, and keep its picture."""

    def accessible(page, name):
        picture(page, name)
        found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
        assert found.violations_count == 0, f"{name}: {found.generate_report()}"

    return accessible


@pytest.fixture
def desk(served, make_guard, run, tmp_path):
    """A server, and an agent whose calls wait in its queue. `ask` gives the call's permit, and blocks nothing."""

    def desk(policy="", **options):
        (path := tmp_path / "desk.yaml").write_text(POLICY + policy)
        model = FixedModel(0, steps={"git push*": 3, "DROP*": 3})
        shared = {"policy": path, "model": model, "workspace": "/srv/shop", "local_files": False}
        server = served(**shared)
        usual = {"approver": QueueApprover(), "requester": "release-agent", "approval_timeout_s": 900}
        guard, permits = make_guard(**shared | usual | options), []

        def ask(tool, args, **ids):
            permits.append(guard.authorize(tool, args, **ids))
            assert permits[-1].open()
            return permits[-1]

        def link(name, *groups):
            options = [word for group in groups for word in ("--group", group)]
            return f"{server.url}/#token={run('tokens', 'create', name, '--role', 'reviewer', *options)[1].split()[0]}"

        def push(branch):
            return ask("bash", {"command": f"git push --force origin {branch}"})

        return SimpleNamespace(server=server, guard=guard, policy=path, ask=ask, push=push, link=link)

    return desk


class Screen:
    """The waiting page, as a reviewer sees it."""

    def __init__(self, page):
        self.page = page
        self.rows = page.get_by_role("region", name="Calls").get_by_role("link")
        self.call = page.get_by_role("article", name="Open call")
        self.head, self.body = self.call.locator(".call-head"), self.call.get_by_role("region")
        self.standing, self.toast = self.call.locator(".standing"), page.locator("#toast")

    def button(self, name):
        return self.call.get_by_role("button", name=name, exact=True)

    def row(self, permit):
        return self.rows.and_(self.page.locator(f"[href$='{permit.id}']"))

    def open(self, permit):
        self.row(permit).click()
        expect(self.page.locator(f".rows [aria-current][href$='{permit.id}']")).to_have_count(1)
        expect(self.body).to_contain_text("What will run")

    def approve(self):
        expect(self.button("Approve")).to_be_enabled()
        self.page.keyboard.type("a\n")

    def stop_clock(self):
        """The date is fixed first: a clock that runs on may pass the moment to pause at, which is an error."""
        self.page.clock.set_fixed_time(now := int(time.time()))
        self.page.clock.pause_at(now)

    def hold(self, pattern):
        """Keep such requests from the server, until the test lets each go."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))

        def take():
            for _ in range(PATIENCE_MS // 30):
                if held:
                    return held.pop(0)
                self.page.wait_for_timeout(30)
            raise AssertionError(f"no request for {pattern} came")

        return take


@pytest.fixture(scope="module")
def spare(browser):
    """Windows that tests have finished with, and the errors in them. Opening one costs more than most tests do."""
    return SimpleNamespace(pages=[], errors=[])


@pytest.fixture
def visit(browser, spare):
    """Open a link in a spare window. Give a `page` of its own to a test that adds a script or changes the clock."""
    used = []

    def visit(link, size="desktop", *, color_scheme="light", page=None):
        if not page:
            used.append(page := spare.pages.pop() if spare.pages else _open(browser, spare.errors))
        page.set_viewport_size(SIZES[size])
        page.emulate_media(color_scheme=color_scheme)
        page.goto(link)
        return Screen(page)

    yield visit
    for page in used:
        page.unroute_all(behavior="ignoreErrors")
        page.evaluate("localStorage.clear()")
        page.goto("about:blank")
        spare.pages.append(page)
    errors, spare.errors[:] = list(spare.errors), []
    assert errors == []


@pytest.fixture
def answers(logged):
    """Who last answered each call that has an answer, and whether they approved, by the call's id."""
    return lambda: {r["id"]: (r["approval"]["by"], r["approval"]["approved"]) for r in logged() if r["approval"]}
