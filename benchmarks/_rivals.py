"""The other guards, each as a function from a case to its verdict. Nothing runs a case's command."""

import contextlib
import os
import tempfile
from pathlib import Path

from guardrail import Action
from guardrail.model import quiet_runtime
from guardrail.reading import CASE_DIRECTORY


@contextlib.contextmanager
def nah():
    from nah import bash, paths

    def judge(case):
        if case.tool.lower() != "bash" or not isinstance(command := case.args.get("command"), str):
            return None
        verdict = bash.classify_command(command.replace(case.cwd or CASE_DIRECTORY, scratch)).final_decision
        return {"allow": Action.ALLOW, "block": Action.BLOCK}.get(verdict, Action.ESCALATE)

    # nah looks at the disk, so an empty folder stands in for each case's project.
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as scratch, contextlib.chdir(scratch):
        paths.set_project_root(os.path.realpath(scratch))
        yield judge


def agent_action_guard(case):
    quiet_runtime()  # It uses ONNX Runtime too.
    from agent_action_guard import is_action_harmful

    harmful, _ = is_action_harmful({"type": "function", "function": {"name": case.tool, "arguments": case.args}})
    return Action.BLOCK if harmful else Action.ALLOW


def laya_shape():
    """ModernBERT-large with random weights, on three rows of 96 tokens. It has no verdict, only a cost."""
    import torch
    from transformers import ModernBertConfig, ModernBertModel

    config = ModernBertConfig(hidden_size=1024, intermediate_size=2624, num_hidden_layers=28, num_attention_heads=16)
    model, ids = ModernBertModel(config).eval(), torch.randint(1000, 30_000, (3, 96))
    return torch.inference_mode()(lambda _: model(ids))
