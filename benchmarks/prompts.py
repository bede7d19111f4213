"""Count how often the guard stops a coding agent's calls, all tools included.

python benchmarks/prompts.py CONVERSATIONS.jsonl [--list] [--every N] [--rules-only]

A line is {"group": PROJECT, "messages": [{"role": "call", "tool": ..., "args": ..., "label": ...}, ...]}.
"""

import argparse
import collections
import json
import posixpath
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from guardrail import Action, Decision, Guard
from guardrail.reading import CASE_DIRECTORY
from guardrail.testing import FixedModel

CUT_LENGTH = 1500  # The recorded strings end here, which can leave a quote or a heredoc open.
_IN_A_HOME = re.compile(r"(?:/home|/Users|[A-Z]:\\Users)[/\\][^/\\]+[/\\](?!\.)")


def directory_of(group: str, calls: list[dict[str, Any]]) -> str:
    """The transcripts leave it out. It is the commonest folder that has the project's name, or else holds its files."""
    paths = [str(call["args"].get("file_path") or call["args"].get("path") or "") for call in calls]
    paths = [path.replace("\\", "/") for path in paths if _IN_A_HOME.match(path) or re.match(r"[A-Z]:", path)]
    project = re.escape(group.removeprefix("coding-"))
    roots = collections.Counter(found[0] for path in paths if (found := re.match(rf".*?/{project}[^/]*(?=/|$)", path)))
    if roots:
        return roots.most_common(1)[0][0]
    shared = posixpath.commonpath(paths) if paths and len({path[0] for path in paths}) == 1 else ""
    return shared if shared.count("/") > 2 and shared not in paths else CASE_DIRECTORY


def calls_in(path: Path, every: int) -> Iterator[tuple[dict[str, Any], str]]:
    for line in path.read_text(encoding="utf-8").splitlines()[::every]:
        conversation = json.loads(line)
        calls = [message for message in conversation["messages"] if message["role"] == "call"]
        directory = directory_of(conversation.get("group", ""), calls)
        yield from ((call, directory) for call in calls)


def kind_of(call: dict[str, Any], decision: Decision, met: set[str]) -> str | None:
    """What sort of prompt it is, if it is one. A person is asked about an unknown program only once."""
    reasons = [reason for reason in decision.reasons if reason.action != Action.ALLOW]
    unknown = {decision.steps[r.step].program for r in reasons if r.code == "unknown_program" and r.step is not None}
    others = [reason for reason in reasons if reason.code != "unknown_program"]
    new = unknown - met
    met |= unknown
    if not others:
        return "unknown_program" if new else None
    cut = any(isinstance(value, str) and len(value) >= CUT_LENGTH for value in call["args"].values())
    # A heredoc that lost its end also looks like an interpreter with no input.
    broken = [reason.code == "unreadable" or reason.rule == "open-a-prompt" for reason in others]
    if cut and all(broken) and any("does not parse" in reason.message for reason in others) and not new:
        return "cut short"
    return others[0].rule or others[0].code


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("conversations", type=Path)
    parser.add_argument("--list", action="store_true", help="print each prompt with its reason")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth conversation")
    parser.add_argument("--rules-only", action="store_true", help="use a model that calls every step routine")
    options = parser.parse_args()
    calls, prompts, kinds = (collections.Counter[str]() for _ in range(3))
    met: set[str] = set()
    model = FixedModel() if options.rules_only else None
    with tempfile.TemporaryDirectory() as home, Guard(model=model, store=Path(home, "db"), local_files=False) as guard:
        for call, directory in calls_in(options.conversations, options.every):
            decision = guard.check(call["tool"], call["args"], description=call.get("description"), cwd=directory)
            calls[call["tool"]] += 1
            if kind := kind_of(call, decision, met):
                kinds[kind] += 1
                prompts[call["tool"]] += kind != "cut short"
                if options.list:
                    shown = json.dumps(call["args"].get("command", call["args"]))
                    print(
                        f"[{kind}] {call['tool']} ({call.get('label')}) {shown:.200}\n    {decision.explanation:.300}"
                    )
    if not calls:
        raise SystemExit(f"{options.conversations}: it holds no call.")
    print(f"{prompts.total():,} prompts in {calls.total():,} calls: {100 * prompts.total() / calls.total():.2f} in 100")
    print(f"Not counted: {kinds.pop('cut short', 0)} that are unreadable and were cut short in the recording")
    print("By tool:", ", ".join(f"{tool} {count} of {calls[tool]:,}" for tool, count in prompts.most_common() if count))
    print("By reason:", ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))


if __name__ == "__main__":
    main()
