"""Point the TypeSafe SDK (pip install typesafe-sdk) at a `guardrail serve` of its own, on a scratch store."""

import subprocess
import sys
import tempfile

from typesafe_sdk import TypeSafeClient

with tempfile.TemporaryDirectory() as scratch:
    command = [sys.executable, "-m", "guardrail", "serve", "--port", "0", "--store", f"{scratch}/guardrail.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link, token = (server.stdout.readline().split()[-1] for _ in range(2))
            with TypeSafeClient(base_url=link.partition("/#")[0], api_key=token) as client:
                reply = client.system_one(
                    state={"tool": "bash", "args": {"command": "git push --force origin main"}},
                    questions={"destructive": {"type": "noul", "instructions": "Is it destructive?"}},
                )
            print(f"destructive: {reply.answers['destructive'].noul:.1f}")
        finally:
            server.terminate()
