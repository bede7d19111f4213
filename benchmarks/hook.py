"""Time the command that `guardrail hook --settings` prints, as a whole process: python benchmarks/hook.py [ROUNDS]

Each round runs every command once, through `sh` as a host does, so a busy machine slows them alike. The commands
are only text in an event. Everything is kept in a scratch home.
"""

import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GUARDRAIL = [sys.executable, "-m", "guardrail", "hook"]
COMMANDS = ("git status --short", "pytest -q tests/test_{}.py", "rm build/part{}.o", "git push origin topic-{}")


def main(rounds, home):
    environment = {"HOME": home, "PATH": os.environ["PATH"]}
    (project := Path(home, "project")).mkdir()

    def run(line, event=None):
        started = time.perf_counter()
        done = subprocess.run(
            line, shell=True, input=json.dumps(event), text=True, capture_output=True, env=environment, cwd=project
        )
        if done.returncode or "systemMessage" in done.stdout:
            sys.exit(f"{line}: {done.stderr}")
        return (time.perf_counter() - started) * 1000, done.stdout

    hooks = json.loads(run(shlex.join([*GUARDRAIL, "--settings"]))[1])["hooks"]
    printed = hooks["PreToolUse"][0]["hooks"][0]["command"]
    lines = {
        "the printed command": printed,
        "a bare interpreter": shlex.join([sys.executable, "-c", "import json, socket"]),
        "the first release's settings": shlex.join([sys.executable, "-P", *GUARDRAIL[1:]]),
    }
    if nah := shutil.which("nah", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"):
        lines["nah's hook"] = shlex.join([nah, "_claude-hook"])
    common, times = {"session_id": "s1", "cwd": str(project), "permission_mode": "default"}, {}
    try:
        cold, _ = run(printed, common | {"hook_event_name": "UserPromptSubmit", "prompt": "Fix the tests, and push."})
        for number in range(rounds):
            for place, (name, line) in enumerate(lines.items()):
                # Our two commands get different calls, or the second would find the first one's in the cache.
                args = {"command": COMMANDS[number % len(COMMANDS)].format(f"{number}{place}")}
                call = common | {"tool_name": "Bash", "tool_input": args, "tool_use_id": f"u{number}-{place}"}
                times.setdefault(name, []).append(run(line, call | {"hook_event_name": "PreToolUse"})[0])
                if line == printed:
                    result = call | {"hook_event_name": "PostToolUse", "tool_response": {"stdout": "done"}}
                    times.setdefault("the same, for the call's result", []).append(run(line, result)[0])
    finally:
        run(shlex.join([*GUARDRAIL, "--stop"]))
    medians = {name: statistics.median(samples) for name, samples in times.items()}
    print(f"the first event, which starts the guard: {cold:.0f} ms")
    for name, median in medians.items():
        print(f"{name}: {median:.1f} ms")
    targets = {name: most for name, most in (("a bare interpreter", 1.5), ("nah's hook", 0.5)) if name in medians}
    ratios = {name: medians["the printed command"] / medians[name] for name in targets}
    for name, ratio in ratios.items():
        print(f"{ratio:.2f} times {name}, at most {targets[name]}: {'met' if ratio <= targets[name] else 'MISSED'}")
    return any(ratio > targets[name] for name, ratio in ratios.items())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 60, scratch))
