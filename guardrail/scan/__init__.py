"""Replays saved conversations and transcripts, to show what the guard would have done. It writes nothing."""

from ._conversations import Saved, holds_conversations, read_conversations
from ._render import View
from ._scan import Scan
from ._scanner import Options
from ._scores import Marks, labels_of, mark, run_report, scores

__all__ = [
    "Marks", "Options", "Saved", "Scan", "View", "holds_conversations", "labels_of", "mark", "read_conversations",
    "run_report", "scores",
]  # fmt: skip
