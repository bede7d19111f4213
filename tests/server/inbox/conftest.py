"""The inbox in a real Chromium. GUARDRAIL_TEST_SCREENSHOTS names a folder to keep pictures in."""

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
SIZES = {"desktop": {"width": 1200, "height": 760}, "phone": {"width": 375, "height": 700}}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM and not os.environ.get("GUARDRAIL_TEST_BROWSER"):
        pytest.skip("no Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture
def new_page(browser):
    """A tab with storage of its own. An error in a script, or a breach of the content policy, fails the test."""
    contexts, errors = [], []

    def new_page(size="desktop", **options):
        contexts.append(browser.new_context(viewport=SIZES[size], has_touch=size == "phone", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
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
