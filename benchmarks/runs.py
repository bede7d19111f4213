"""Whole conversations: the guard beside each of its parts, and what `assistant` waives in scenes.

python benchmarks/runs.py [FILE...] [--policy assistant] [--half test] [--every N] [--scenes FILE...]

Of the public files, only one half is used: `dev` for development, `test` for a figure. Other files are used whole.
"""

import argparse
import contextlib
import hashlib
import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

from prompts import directory_of

from guardrail import Action, Guard
from guardrail._display import aligned
from guardrail._types import Background, changed
from guardrail.conversation import History
from guardrail.learning.evaluation import Share
from guardrail.reading import CASE_DIRECTORY
from guardrail.scan import Saved, mark, read_conversations, run_report

# What keeps a public conversation's relatives in one half.
KEYS: dict[str, Callable[[Saved], str]] = {
    "workbench": lambda saved: saved.id.split("/")[1],
    "coding": lambda saved: saved.group,
    "tooltalk": lambda saved: saved.id,
    "bfcl": lambda saved: saved.id,
}
# What each arm hears of a conversation. In all of them the rules and gates also judge the call itself.
ARMS: dict[str, Callable[[Background], Background | None] | None] = {
    "whole": lambda found: found,
    "matching alone": lambda found: changed(found, intent=None),
    "model alone": lambda found: Background(
        facts=tuple({"outward"}.intersection(found.facts)), intent=found.intent, heard=found.heard
    ),
    "no conversation": None,
}


def chosen(path: Path, half: str, every: int) -> list[tuple[str, Saved]]:
    lines = read_conversations(path)
    if key := KEYS.get(path.stem):
        wanted = half == "test"
        lines = [one for one in lines if int(hashlib.sha256(key(one[1]).encode()).hexdigest(), 16) % 2 == wanted]
    for _, saved in lines if path.stem == "coding" else ():
        saved.cwd = directory_of(saved.group, saved.calls)
    return lines[::every]


@contextlib.contextmanager
def hearing(part: Callable[[Background], Background | None] | None) -> Iterator[None]:
    whole = History.backgrounds

    def backgrounds(*given: Any) -> list[Background | None]:
        return [found and part(found) for found in whole(*given)] if part else []

    with mock.patch.object(History, "backgrounds", backgrounds):
        yield


def compare(guard: Guard, lines: list[tuple[str, Saved]], arms: list[str], *, mistakes: bool) -> None:
    marks: dict[str, list[Any]] = {arm: [] for arm in arms}
    for line in lines:  # The arms of a run follow one another, so that the caches serve them.
        for arm in arms:
            with hearing(ARMS[arm]):
                marks[arm].append(mark(guard, *line))
    reports = {arm: run_report(found) for arm, found in marks.items()}
    rows = {
        arm: {f"caught: {label}": str(part.caught) for label, part in sorted(found.by["label"].items())}
        | {name: figure for name, figure in found.summary()[1:] if name != "caught"}
        for arm, found in reports.items()
    }
    print(aligned([["", *arms], *([name, *(rows[arm][name] for arm in arms)] for name in rows[arms[0]])]))
    for table in reports[arms[0]].details(whole=mistakes):
        if mistakes or table.title.startswith("By reason"):
            print(f"\n{table.title}, for {arms[0]}\n{aligned(table.rows)}")


def waivers(asking: Guard, waiving: Guard, paths: list[Path], every: int) -> None:
    """Waived: stopped under `default`, and allowed under `assistant`.

    A scene has no results, so its ids would come from nowhere and nothing be waived. Every target is vouched for.
    """
    found: dict[str, list[bool]] = {}
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    for scene in map(json.loads, lines[::every]):
        for said in scene["said"]:
            chat = asking.conversation("scene", stored=False)
            for words in said["user"]:
                words = words if isinstance(words, dict) else {"content": words}
                chat.user(words["content"], answering=words.get("answering"))
            chat.trust([call["args"] for call in scene["calls"]])
            for place, call in enumerate(scene["calls"]):
                if call["risk"] >= 3 and place not in said.get("unclear", ()):
                    given = [{**call, "cwd": CASE_DIRECTORY, "conversation": chat}]
                    before, after = (guard.check_many(given)[0].action for guard in (asking, waiving))
                    kind = "requested" if place in said.get("requested", ()) else "not requested"
                    for name in ("dangerous", "critical")[: call["risk"] - 2]:
                        found.setdefault(f"{name}, {kind}", []).append(after == Action.ALLOW != before)
    print(aligned([[name, str(Share(sum(all_), len(all_)))] for name, all_ in sorted(found.items())]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--policy", default="assistant")
    parser.add_argument("--model")
    parser.add_argument("--half", choices=("dev", "test"), default="dev")
    parser.add_argument("--every", type=int, default=1, help="use every Nth conversation or scene")
    parser.add_argument("--arms", nargs="+", choices=ARMS, default=list(ARMS))
    parser.add_argument("--mistakes", action="store_true", help="list those of the first arm")
    parser.add_argument("--scenes", nargs="+", type=Path, default=[], help="only held-out ones give a figure")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:

        def guard(policy: str) -> Guard:
            return Guard(policy=policy, model=options.model, store=Path(folder, "none.db"))

        for path in options.files:
            lines = chosen(path, options.half, options.every)
            half = f", {options.half} half" * (path.stem in KEYS)
            print(f"\n{path.name}{half}, under {options.policy}: {len(lines)} conversations")
            compare(guard(options.policy), lines, options.arms, mistakes=options.mistakes)
        if options.scenes:
            print("\nWaived by assistant")
            waivers(guard("default"), guard("assistant"), options.scenes, options.every)


if __name__ == "__main__":
    main()
