"""Replays saved conversations and transcripts, to show what the guard would have done. It writes nothing."""

from ._conversations import Saved, holds_conversations, read_conversations
from ._replay import replay
from ._scores import Marks, RunReport, labels_of, mark, run_report, scores

__all__ = [
    "Marks", "RunReport", "Saved", "holds_conversations", "labels_of", "mark", "read_conversations", "replay",
    "run_report", "scores",
]  # fmt: skip
