"""The chat model here is scripted: these tests say nothing of how well a real one drafts."""

import json
import sys
from types import SimpleNamespace

import pytest
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel


@pytest.fixture
def draft(run, tmp_path, monkeypatch):
    heard = []

    class Scripted(GenericFakeChatModel):
        def _generate(self, messages, *args, **options):
            heard.append(messages[-1].text)
            return super()._generate(messages, *args, **options)

    def draft(*replies, text="tag_batch pays suppliers. Log in with password=hunter2-x."):
        monkeypatch.setitem(sys.modules, "team", SimpleNamespace(chat=Scripted(messages=iter(replies))))
        monkeypatch.setattr(sys, "path", [*sys.path])
        (tmp_path / "runbook.md").write_text(text)
        return *run("teach", "--draft", tmp_path / "runbook.md", "--chat-model-from", "team:chat"), heard

    return draft


def test_a_document_becomes_a_file_to_review_and_then_an_expert(draft, run, batches, tmp_path, guardrail_home, calm):
    reply = "\n".join(["Here they are:", "```json", *map(json.dumps, batches()), '{"tool": "x"}', '{"tool": ', "```"])
    code, out, _, heard = draft(reply)
    assert code == 0
    assert "Drafted 12 cases, and dropped 2" in out
    assert heard == ["tag_batch pays suppliers. Log in with password=REDACTED"]
    assert not guardrail_home.exists()
    assert "installed as version 1" in run("teach", tmp_path / "runbook.cases.jsonl", "--model", calm)[1]


def test_a_long_document_is_sent_whole_in_parts(draft, batches):
    text = "A paragraph on batches.\n\n" * 700
    _, out, _, heard = draft(json.dumps(batches(4), indent=2), json.dumps(batches(6)), text=text)
    assert "".join(heard) == text
    assert len(heard) == 2
    assert "Drafted 6 cases." in out


def test_a_reviewed_file_is_never_overwritten(draft, tmp_path):
    (tmp_path / "runbook.cases.jsonl").write_text("reviewed")
    code, _, _, heard = draft("{}")
    assert code == 2
    assert heard == []
    assert (tmp_path / "runbook.cases.jsonl").read_text() == "reviewed"


@pytest.mark.parametrize(("replies", "message"), [((), "the chat model failed"), (("No idea.",), "no usable case")])
def test_a_model_that_fails_leaves_no_file(draft, tmp_path, replies, message):
    code, _, err, _ = draft(*replies)
    assert code == 2
    assert message in err
    assert not (tmp_path / "runbook.cases.jsonl").exists()
