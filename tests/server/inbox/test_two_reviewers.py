"""Two hurried reviewers share a queue over a slow connection. GUARDRAIL_TEST_SEED tries another run."""

import itertools
import os
import random
import time
from pathlib import Path

import pytest

from guardrail import Blocked

CALLS = 30
SEED = int(os.environ.get("GUARDRAIL_TEST_SEED", 1))
WITNESS = (Path(__file__).parent / "witness.js").read_text().rstrip(";\n")
KEYS = {"Approve": "a", "Reject": "r", "Reject this call": "Enter", "Cancel": "Escape", "Next": "j"}
LOOK = """() => {
  const named = (node) => node?.textContent.match(/job-\\d+/)?.[0];
  const middle = (node) => (({ x, y, width, height }) => [x + width / 2, y + height / 2])(node.getBoundingClientRect());
  const all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const buttons = all(".answer > .buttons button");
  return {
    open: named(document.querySelector("article .summary")),
    places: Object.fromEntries(buttons.map((node) => [node.firstChild.data, middle(node)])),
    usable: buttons.filter((node) => !node.ariaDisabled).map((node) => node.firstChild.data),
    waiting: [...document.querySelectorAll(".rows a:not(.ended)")].map(named),
    note: all(".answer-form input")[0]?.value,
  };
}"""


class Reviewer:
    """Each `next` of `work` is one gesture, so that the colleague and new calls come between any two."""

    def __init__(self, name, styles, screen, rng):
        self.name, self.screen, self.page, self.rng = name, screen, screen.page, rng
        self.styles = itertools.cycle(styles)  # It changes with each call.
        self.style = next(self.styles)
        self.meant = set()  # Each (call, approved) that was decided on.
        self.reading = None
        self.gestures = self.work()

    def look(self):
        seen = self.page.evaluate(LOOK)
        assert self.reading in (None, seen["open"]), "the open call changed by itself"
        return seen

    def use(self, name, place):
        if self.style == "keyboard":
            self.page.keyboard.press(KEYS[name])
            if name == "Approve" and self.rng.random() < 0.9:
                self.page.keyboard.press("Enter")
        else:
            (self.page.touchscreen.tap if self.style == "phone" else self.page.mouse.click)(*place)

    def move(self, seen):
        self.reading, self.style = None, next(self.styles)
        if self.style == "keyboard":
            self.page.keyboard.press(self.rng.choice("jjjk"))
        elif "Next" in seen["places"] and self.rng.random() < 0.6:
            self.use("Next", seen["places"]["Next"])
        else:
            if self.style == "phone" and seen["open"]:
                self.screen.call.get_by_role("link", name="Back to the list").tap()
            target = self.rng.choice(seen["waiting"][:3])
            self.screen.rows.filter(has_text=target).click()
            self.page.locator("article .summary", has_text=target).wait_for()
        self.reading = self.look()["open"]

    def approve(self, seen):
        self.meant.add((self.reading, True))
        for _ in range(self.rng.choice([1, 1, 2, 3])):  # Impatient, at the same spot, without looking again.
            self.use("Approve", seen["places"]["Approve"])
            yield

    def reject(self, seen):
        self.meant.add((self.reading, False))
        self.use("Reject", seen["places"]["Reject"])
        opened, words = self.look()["note"] is not None, ["not ", "again, ", "just ask ", "Jana"]
        for word in words if opened else ["".join(words)]:
            self.page.keyboard.type(word)
            yield
        if opened:
            seen = self.look()
            assert seen["note"].endswith("".join(words)), "typing was lost"
            name = next(name for name in seen["places"] if name != "Cancel")
            self.use("Reject this call", seen["places"][name])
            yield
            self.page.keyboard.press("Escape")

    def work(self):
        while True:
            yield
            seen = self.look()
            if not seen["waiting"]:
                continue
            if self.reading not in seen["waiting"]:
                self.move(seen)
            elif "Approve" in seen["usable"]:
                if self.rng.random() < 0.3:
                    self.page.keyboard.press("PageDown")
                    yield
                yield from self.rng.choice([self.approve, self.approve, self.reject])(seen)
                if (seen := self.look())["waiting"] and self.rng.random() < 0.7:  # Before the reply has come.
                    self.move(seen)
            elif self.rng.random() < 0.1:  # Too soon. If it lands after all, the witness says how long it was shown.
                self.meant.add((self.reading, True))
                self.use("Approve", seen["places"]["Approve"])


def test_no_answer_lands_on_a_call_that_was_not_open(desk, visit, new_page):
    here, rng, reviewers, permits = desk(), random.Random(SEED), [], {}
    for name, size, styles in (("ana", "desktop", ["keyboard", "mouse"]), ("bo", "phone", ["phone"])):
        (page := new_page(size)).add_init_script(f"({WITNESS})({rng.randrange(1, 2**31 - 1)})")
        screen = visit(here.link(name), size, page=page)
        reviewers.append(Reviewer(name, styles, screen, random.Random(rng.random())))

    first_seen = {}  # When each state of the queue was first reached.
    while (left := len(here.guard.waiting())) or len(permits) < CALLS:
        stalled = time.monotonic() - first_seen.setdefault((len(permits), left), time.monotonic())
        assert stalled < 120, [(one.look(), one.page.locator("body").inner_text()[-700:]) for one in reviewers]
        if len(permits) < CALLS and rng.random() < 0.15:
            job = f"job-{len(permits):02}"
            padding = "".join(f"\necho {line}" for line in range(rng.choice([0, 0, 12])))
            permits[job] = here.push(job + padding)
        next(rng.choice(reviewers).gestures)
        time.sleep(rng.uniform(0, 0.2))

    names = {permit.id: job for job, permit in permits.items()}
    sent = {}
    for reviewer in reviewers:
        for answer in reviewer.page.evaluate("witnessed"):
            job = names[answer["id"]]
            assert answer["inSight"] == answer["shown"] == job
            assert (job, answer["approved"]) in reviewer.meant
            assert not answer["approved"] or answer["shownMs"] > 400
            sent[answer["key"]] = (job, reviewer.name, answer["approved"])

    # The store holds those answers and no other, and each agent gets the last that its call was given.
    for job, permit in permits.items():
        votes = here.server.reviewer.get(f"/v1/requests/{permit.id}").json()["answers"]
        assert [(job, vote["by"], vote["approved"]) for vote in votes] == [sent[vote["key"]] for vote in votes]
        if votes[-1]["approved"]:
            permit.start()
        else:
            with pytest.raises(Blocked, match="a person rejected it"):
                permit.start()
    assert {name for _, name, _ in sent.values()} == {"ana", "bo"}
