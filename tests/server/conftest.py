import contextlib
import socket
import threading
from types import SimpleNamespace

import httpx
import pytest
import uvicorn

from guardrail.server import Caller, Role, Tokens, create_app, host_names
from guardrail.testing import FixedModel


@pytest.fixture
def served(make_guard):
    """Serve in a thread of this process, on a free port. `serve` starts the command itself."""
    with contextlib.ExitStack() as stack:

        def served(most_queued=128, **options):
            guard = make_guard(**{"model": FixedModel(0, steps={"git push*": 3}), "local_files": False, **options})
            with guard.store.database.writing("the audit log"):
                tokens = Tokens(guard.store.tokens)
            app = create_app(guard, tokens, host_names([]), most_queued=most_queued)
            server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off", timeout_graceful_shutdown=1))
            listening = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            (thread := threading.Thread(target=server.run, args=[[listening]], daemon=True)).start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            port = listening.getsockname()[1]
            url = f"http://127.0.0.1:{port}"

            def client(token):
                headers = {"Authorization": f"Bearer {token}"} if token else {}
                options = {"trust_env": False, "verify": False, "timeout": 60}  # No TLS, so no certificates to load.
                return stack.enter_context(httpx.Client(base_url=url, headers=headers, **options))

            reviewer, agent = (tokens.lend(Caller(f"local-{role}", role)) for role in (Role.REVIEWER, Role.AGENT))
            found = {"link": f"{url}/#token={reviewer}", "url": url, "port": port, "key": agent, "client": client}
            return SimpleNamespace(**found, reviewer=client(reviewer), agent=client(agent))

        yield served
