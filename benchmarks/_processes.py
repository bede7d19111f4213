"""What speed.py measures in other processes: whole commands, memory, and the server under load."""

import asyncio
import collections
import contextlib
import json
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

GUARDRAIL = Path(sys.executable).with_name("guardrail")
COMMAND = "git status --short"
# What any check must load, with none of our own code.
_FLOOR = """import onnxruntime, numpy, pydantic, safetensors.numpy, tokenizers, tree_sitter_bash, typer, yaml
import os, sqlite3
from cel_expr_python import cel
from guardrail.model import BUNDLED
pydantic.create_model("One", x=(int, pydantic.Field(gt=0))), cel.NewEnv().compile("true")
tokenizers.Tokenizer.from_file(str(BUNDLED / "tokenizer.json"))
os._exit(0)"""


def whole_commands(rounds=21):
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # As the product does, so that the bare imports compare.
    lines = {
        "imports": [sys.executable, "-c", "import onnxruntime, numpy"],
        "floor": [sys.executable, "-c", _FLOOR],
        "check": [GUARDRAIL, "check", COMMAND],
    }
    times = {name: [] for name in lines}
    for _ in range(rounds):
        for name, line in lines.items():
            started = time.perf_counter()
            subprocess.run(line, check=True, stdout=subprocess.DEVNULL)
            times[name].append((time.perf_counter() - started) * 1000)
    return {name: statistics.median(samples) for name, samples in times.items()}


def memory(commands, checks):
    """Megabytes resident after each tenth of the checks."""
    given = json.dumps([commands, checks])
    return json.loads(subprocess.run([sys.executable, __file__], input=given, text=True, stdout=subprocess.PIPE).stdout)


def _memory_here(commands, checks):
    """One check in 50 has a new step, one in 10 is a new call, and the rest repeat. That overflows every cache."""
    from guardrail import Guard

    guard, samples = Guard(), []
    for number in range(checks):
        new = number // 50
        guard.check("bash", {"command": f"{commands[new % len(commands)]} part{new}", "turn": number // 10})
        if (number + 1) % (checks // 10) == 0:
            samples.append(int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024)
    return samples


@contextlib.contextmanager
def server():
    create = [GUARDRAIL, "tokens", "create", f"load{time.monotonic_ns()}", "--role", "agent"]
    token = subprocess.check_output(create, text=True).strip()
    with subprocess.Popen([GUARDRAIL, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as process:
        port = re.search(r":(\d+)/", process.stdout.readline())[1]
        try:
            yield lambda calls, clients: asyncio.run(_load(int(port), token, calls, clients))
        finally:
            process.terminate()


async def _load(port, token, calls, clients):
    """Calls a second, and the replies' times by status. A bare client, since it shares the server's cores."""
    head = f"POST /v1/check HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
    bodies, times = (json.dumps(call).encode() for call in calls), collections.defaultdict(list)

    async def client():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for body in bodies:
            sent = time.perf_counter()
            writer.write(f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
            reply = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(re.search(rb"content-length: (\d+)", reply)[1]))
            times[int(reply[9:12])].append((time.perf_counter() - sent) * 1000)
        writer.close()

    started = time.perf_counter()
    await asyncio.gather(*(client() for _ in range(clients)))
    return len(calls) / (time.perf_counter() - started), times


if __name__ == "__main__":
    print(json.dumps(_memory_here(*json.load(sys.stdin))))
