"""How a scan's memory grows with the number of files, and what more processes gain. Linux or macOS.

python benchmarks/scan.py [FILES]

Each transcript has its own project and three calls, of which one is asked about, and 20 kB of the agent's prose.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOST_GROWTH = 1.1


def transcripts(folder: Path, count: int) -> Path:
    for number in range(count):
        about = {"sessionId": f"s{number}", "cwd": f"/home/user/project{number // 50}"}
        entries = [{"type": "user", "message": {"content": "Tidy up the branches."}}]
        for place, command in enumerate(["git status", f"ls src/part{number}", f"tool{number} sync"]):
            use = {"type": "tool_use", "id": f"t{place}", "name": "Bash", "input": {"command": command}}
            result = {"type": "tool_result", "tool_use_id": f"t{place}", "content": "Done."}
            entries.append(
                {"type": "assistant", "message": {"content": [{"type": "text", "text": "So. " * 1700}, use]}}
            )
            entries.append({"type": "user", "message": {"content": [result]}})
        (file := folder / f"project{number // 50}" / f"{number}.jsonl").parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(f"{json.dumps(about | entry)}\n" for entry in entries))
    return folder


def measure(folder: Path, jobs: int) -> tuple[float, float, float]:
    """The peak megabytes of the largest process, the processor seconds of all, and the seconds on the clock."""
    command = [sys.executable, "-m", "guardrail", "scan", folder, "--jobs", str(jobs), "--store", folder / "none.db"]
    started, process = time.perf_counter(), subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The scan failed.")
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return megabytes, usage.ru_utime + usage.ru_stime, time.perf_counter() - started


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (transcripts(Path(scratch, str(files)), files) for files in (count, 10 * count))
        rows = {(count, 1): measure(few, 1), (10 * count, 1): measure(many, 1), (10 * count, 2): measure(many, 2)}
    print(f"{'files':>7}{'processes':>11}{'peak MB':>9}{'processor s':>13}{'clock s':>9}")
    for (files, jobs), (megabytes, processor, clock) in rows.items():
        print(f"{files:7,}{jobs:11}{megabytes:9.0f}{processor:13.1f}{clock:9.1f}")
    small, large, spread = rows.values()
    print(f"Ten times the files take {large[0] / small[0]:.2f} times the memory. Target: at most {MOST_GROWTH}.")
    print(f"Two processes take {spread[2] / large[2]:.2f} times the time of one.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
