"""What a scan tells a person."""

import pickle
import re
import shlex
from html.parser import HTMLParser

import pytest

from guardrail import Action
from guardrail.scan._replay import Judged
from guardrail.scan._runs import Made
from guardrail.scan._summary import Summary

from .saved import entry, function, rollout, shell, used, write

SECRET = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
ASKS = "rules: [{id: ask-first, when: 'program == \"tar\"', action: escalate, reason: Ask first.}]"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append((self.tags[-1] if self.tags else "", data))


def figures(out):
    return dict(line.rsplit(None, 1) for line in out.partition("\n\n")[0].splitlines())


def test_the_figures_and_the_gravest_calls(tmp_path, run, policy):
    commands = [*["ls"] * 6, *["tar -tf a.tar"] * 2, "git push --force origin main", "rm -rf /"]
    out = run("scan", write(tmp_path / "s.jsonl", *shell(*commands)), *policy(ASKS))[1]
    assert figures(out) == {"prompts for every 100 calls": "30.0", "calls": "10", "prompts": "3", "blocked": "1"}
    assert "From 1 Claude Code transcript," in out
    assert "The hook would leave out 1 of the prompts" in out
    places = [
        out.index(text) for text in ("rm -rf /", "git push --force", "tar -tf", "Ask first.", "and 1 more like it")
    ]
    assert places == sorted(places)
    assert f"{tmp_path}/s.jsonl:19" in out


def test_what_it_says_to_paste_settles_the_prompts(tmp_path, run, policy):
    commands = [
        "zorblat sync && frobnitz build",
        "git push --force origin main && git reset --hard",
        "cat .env",
        "rm -rf src/old 'it'\\''s \"né\" \\b #1: \u202e'",
        "sqlite3 dev.db 'DROP TABLE sessions'",
        "tar -tf a.tar",
    ]
    spellings = [f"git push origin --delete fix-{name}" for name in "abcdefg"]
    records = [*shell(*commands, *spellings), *used("Read", {"file_path": "/home/dana/shop/.env"})]
    records += used("mcp__crm__delete_contact", {"name": "Bo"})
    write(tmp_path / "saved" / "a.jsonl", *records)
    write(tmp_path / "saved" / "b.jsonl", *records[-4:])
    write(
        tmp_path / "saved" / "c.jsonl", *rollout(*(one for c in commands for one in function("shell", {"command": c})))
    )
    store = "--store", tmp_path / "my store.db"
    before = run("scan", tmp_path / "saved", *policy(ASKS), *store, "--html", tmp_path / "page.html")[1]
    know, *pastes = [text for tag, text in Page(tmp_path / "page.html").texts if tag == "pre" and text.strip()]
    assert int(figures(before)["prompts"]) >= 20, before
    assert all(paste in before for paste in (know, *pastes[:4]))
    assert run(*shlex.split(know)[1:])[0] == 0
    (tmp_path / "mine.yaml").write_text("\n".join(pastes))
    mine = "--policy", tmp_path / "mine.yaml", *store
    after = run("scan", tmp_path / "saved", *mine)
    assert figures(after[1]).get("prompts") == "2", after
    assert ("DROP TABLE" in after[1], "worth asking each time" in after[1], "when:" in after[1]) == (True, True, False)
    assert run("check", "git push origin --delete fix-z --force", *mine)[0] != 0


def test_a_step_that_is_too_long_to_list_gets_no_rule(tmp_path, run, policy):
    out = run("scan", write(tmp_path / "s.jsonl", *shell(*[f"tar -tf {'a/b ' * 110}"] * 2)), *policy(ASKS))[1]
    assert ("too long for a rule" in out, "when:" in out) == (True, False)


def test_secrets_are_replaced_and_text_stays_text(tmp_path, run, policy):
    odd = "</pre><script>alert(1)</script>\x1b[2J\u202e"
    command = f"tar -tf '{odd}' {SECRET}"
    records = [entry("user", f"Never use tar with {SECRET}."), *shell(command, command, f"'./{odd}' {SECRET}")]
    records += used(f"delete_all {odd} {SECRET}", {"password": "hunter2hunter2"}, SECRET)
    write(tmp_path / "saved" / f"<b>\x1b {SECRET}.jsonl", *records, SECRET)
    page = tmp_path / "page.html"
    _, out, err = run("scan", tmp_path / "saved", *policy(ASKS), "--html", page)
    for text in (out + err, page.read_text()):
        assert not re.search(f"{SECRET[4:]}|hunter2|\x1b|\u202e", text)
    assert {"script", "a", "link", "img"}.isdisjoint(Page(page).tags)
    assert any("<script>alert(1)" in text for tag, text in Page(page).texts if tag == "code")


@pytest.mark.parametrize("name", ["s.jsonl", "absent/page.html"])
def test_a_page_that_cannot_be_written_is_an_error_and_no_transcript_is_lost(tmp_path, run, name):
    before = (file := write(tmp_path / "s.jsonl", *shell("ls"))).read_text()
    assert (run("scan", file, "--html", tmp_path / name)[0], file.read_text()) == (2, before)


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_output(tmp_path, run, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    _, out, err = run("scan", write(tmp_path / "s.jsonl", *shell("ls", "pwd")), "--json")
    assert ("Scanned 2 calls" in err, "100%" in err, len(out.splitlines())) == (True, True, 2)


def test_a_summary_stays_small_and_keeps_the_gravest(make_guard):
    guard, summary = make_guard(), Summary()
    summary.add(guard, Judged(Made("bash", {}), guard.check("bash", "rm -rf /")), "first")
    decision, sizes = guard.check("bash", "git push --force"), []
    for number in range(1200):
        reasons = (decision.reasons[0].model_copy(update={"message": f"Reason {number:04}."}),)
        summary.add(guard, Judged(Made("bash", {}), decision.model_copy(update={"reasons": reasons})), "later")
        summary.skipped.add("line", f"cause {number}", "later")
        sizes += [len(pickle.dumps(summary))] if number % 25 == 0 else []
    assert max(sizes[24:]) < 1.2 * max(sizes[:24])
    assert (summary.gravest(1)[0].action, summary.skipped.counts.total()) == (Action.BLOCK, 1200)
