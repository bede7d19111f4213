"""Time the stages of a check, call by call, in one run and in processor time. No call's steps are remembered.

python benchmarks/stages.py CALLS.jsonl [SAMPLE]
"""

import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

from guardrail import Call, Guard
from guardrail.learning import CallLine, read_lines
from guardrail.policy import decide
from guardrail.reading import CASE_DIRECTORY, OverLimit


def main(path: Path, sample: int) -> None:
    pipeline = Guard().pipeline
    assessor, policy, times = pipeline.assessor, pipeline.policy, defaultdict(list)

    def timed(stage, job, *args):
        assessor.anchor.forget()
        started = time.process_time()
        result = job(*args)
        times[stage].append((time.process_time() - started) * 1000)
        return result

    lines = [line for _, line in read_lines(path, CallLine)]
    for turn, line in enumerate(lines[:: max(1, len(lines) // sample)]):
        call = Call(tool=line.tool, args=line.args, description=line.description, cwd=line.cwd or CASE_DIRECTORY)
        if turn % 2:  # On other calls, since the stages would warm its caches.
            timed("the whole check", pipeline.judge, call)
            continue
        setting = timed("asking the store", pipeline.setting)
        timed("finding secrets", pipeline.redactor.knowing_call, call)
        try:
            steps = timed("reading", pipeline.reader.read, call, policy.hints_for(call.tool, None))
        except OverLimit:
            continue
        opinions = timed("assessing", assessor.assess, setting, call, steps)
        timed("the policy", decide, policy, call, steps, opinions)
        timed("one model pass", assessor.anchor.answer, next(assessor.anchor.rows(steps[0])))
    for stage, samples in times.items():
        median, p95 = statistics.median(samples), statistics.quantiles(samples, n=20)[-1]
        print(f"{stage:<17} median {median:6.2f} ms   p95 {p95:6.2f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 2000)
