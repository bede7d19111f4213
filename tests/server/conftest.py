import contextlib
import re
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest


@pytest.fixture
def serve(tmp_path):
    """Start `guardrail serve` on a free port of this machine."""
    with contextlib.ExitStack() as stack:

        def serve(*options):
            command = [sys.executable, "-m", "guardrail", "serve", "--port", "0", *map(str, options)]
            errors = stack.enter_context((tmp_path / "server.log").open("a"))
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True))
            stack.callback(process.terminate)
            link = process.stdout.readline().split()[1]
            url, _, reviewer = link.partition("/#token=")

            def client(token):
                headers = {"Authorization": f"Bearer {token}"} if token else {}
                return stack.enter_context(httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60))

            agent = reviewer and re.search(r"grt_\w+", process.stdout.readline())[0]
            return SimpleNamespace(
                link=link, url=url, client=client, reviewer=client(reviewer), agent=client(agent), process=process
            )

        yield serve
