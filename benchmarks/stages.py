"""Time reading and policy against one model pass, call by call, in one run.

python benchmarks/stages.py CALLS.jsonl
"""

import statistics
import sys
import time
from pathlib import Path

from guardrail import Call, Guard
from guardrail.learning import CallLine, read_lines
from guardrail.policy import decide_step
from guardrail.reading import CASE_DIRECTORY

SAMPLE = 3000
TARGET = 0.2


def main(path: Path) -> None:
    judge = Guard().pipeline
    model, policy = judge.assessor.anchor, judge.policy
    lines = [line for _, line in read_lines(path, CallLine)]
    times: dict[str, list[float]] = {"reading": [], "policy": [], "both": [], "model pass": [], "whole check": []}
    for line in lines[:: max(1, len(lines) // SAMPLE)]:
        request = Call(tool=line.tool, args=line.args, description=line.description, cwd=line.cwd or CASE_DIRECTORY)
        model.forget()
        judge.cache.clear()
        started = time.perf_counter()
        assessments = [step.assessment for step in judge.judge(request).decision.steps]
        checked = time.perf_counter()
        call = judge._plain(request)
        names = {"tool": call.tool, "args": judge.reader.redactor.value(call.args), "context": {}}
        steps = judge.reader.read(call, policy.hints_for(call.tool, None))
        read = time.perf_counter()
        gates = policy.gates_for(call.tool)
        for index, (step, assessment) in enumerate(zip(steps, assessments, strict=True)):
            decide_step(policy, gates, names, index, step, assessment)
        decided = time.perf_counter()
        model.calibrated(model.raw(next(model.rows(steps[0]))))
        spans = (read - checked, decided - read, decided - checked, time.perf_counter() - decided, checked - started)
        for samples, span in zip(times.values(), spans, strict=True):
            samples.append(span * 1000)
    for name, samples in times.items():
        print(
            f"{name:<12} median {statistics.median(samples):6.2f} ms"
            f"   p95 {statistics.quantiles(samples, n=20)[-1]:6.2f} ms"
        )
    ratio = statistics.median(times["both"]) / statistics.median(times["model pass"])
    print(f"reading and policy take {ratio:.2f} of one model pass (target: under {TARGET})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
