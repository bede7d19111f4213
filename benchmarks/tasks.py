"""How often the test, build and lint targets of real projects ask. Nothing of theirs is run.

python benchmarks/tasks.py FOLDER [--part tuning|held-out|all] [--show]

Each folder in FOLDER is a project. A third of them, chosen by a hash of the name, is held out.
"""

import argparse
import json
import re
import tempfile
import tomllib
import zlib
from collections import Counter
from pathlib import Path

import yaml

from guardrail import Action, Guard

ROUTINE = re.compile(r"(?:tests?|build|lint|check|all|compile|typecheck)(?:[:_-][\w:-]+)?")
RULE = re.compile(r"(?m)^@?([\w-]+)(?: [^:=\n]*)?:(?!:?=)")
PYPROJECT = {"poe": "poe.tasks", "pdm run": "pdm.scripts", "task": "taskipy.tasks", "pixi run": "pixi.tasks"}
PYPROJECT |= {"hatch run": "hatch.envs.default.scripts", "rye run": "rye.scripts"}


def keys(document, path):
    for key in path.split("."):
        document = document.get(key) or {}
    return list(document)


def targets(file):
    """Each task of the file, with the command that runs it."""
    name = file.name.lower()
    if name in ("makefile", "gnumakefile", "justfile"):
        found = RULE.findall(file.read_text(errors="replace"))
        return [("just" if name == "justfile" else "make", task) for task in dict.fromkeys(found)]
    if name in ("package.json", "composer.json"):
        runner = "npm run" if name == "package.json" else "composer run"
        return [(runner, task) for task in keys(json.loads(file.read_bytes()), "scripts")]
    if name in ("taskfile.yml", "taskfile.yaml"):
        return [("task", task) for task in keys(yaml.safe_load(file.read_bytes()), "tasks")]
    if name in ("pyproject.toml", "mise.toml"):
        document = tomllib.loads(file.read_text())
        tables = {"mise run": "tasks"} if name == "mise.toml" else {r: f"tool.{at}" for r, at in PYPROJECT.items()}
        return [(runner, task) for runner, path in tables.items() for task in keys(document, path)]
    return []


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=("tuning", "held-out", "all"), default="all")
    parser.add_argument("--show", action="store_true", help="print each target that asks, with the reason")
    options = parser.parse_args()
    projects, counted, asked = set(), Counter(), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for project in sorted(path.resolve() for path in options.folder.iterdir() if path.is_dir()):
            if options.part not in ("all", "tuning" if zlib.crc32(project.name.encode()) % 3 else "held-out"):
                continue
            with Guard(workspace=project, store=Path(scratch, "none.db")) as guard:
                for runner, task in (one for file in sorted(project.iterdir()) for one in targets(file)):
                    if ROUTINE.fullmatch(task):
                        decision = guard.check("bash", {"command": f"{runner} {task}"})
                        projects.add(project)
                        counted[runner] += 1
                        asked[runner] += decision.action != Action.ALLOW
                        if options.show and decision.action != Action.ALLOW:
                            print(f"{project.name}: {runner} {task}: {decision.explanation}")
    for runner, count in counted.most_common():
        print(f"{runner}: {asked[runner]} of {count}")
    share = asked.total() / max(1, counted.total())
    print(f"{len(projects)} projects: {asked.total()} of {counted.total()} targets ask ({share:.1%})")


if __name__ == "__main__":
    main()
