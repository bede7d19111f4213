"""Put the routes, the inbox and the gate together."""

import importlib.metadata
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from .._events import emit
from .._guard import Guard
from .._types import GuardrailError
from ._agents import agent_routes
from ._context import Context, Json
from ._gate import Gate
from ._reviewers import reviewer_routes
from ._roles import Role
from ._systemone import systemone_routes
from ._tokens import Tokens

_INBOX = Path(__file__).parent / "inbox"


class HostNames(NamedTuple):
    hosts: frozenset[str]
    origins: frozenset[str]


def host_names(urls: Sequence[str]) -> HostNames:
    try:
        parts = [urlsplit(url) for url in urls]
    except ValueError:
        parts = [urlsplit("")]
    if not all(one.scheme in ("http", "https") and one.hostname for one in parts):
        raise GuardrailError("--url: expected an address such as https://guard.example.com.")
    hosts = {"127.0.0.1", "localhost", "::1", *(str(one.hostname) for one in parts)}
    return HostNames(frozenset(hosts), frozenset(one.netloc.lower() for one in parts))


def create_app(guard: Guard, tokens: Tokens, names: HostNames) -> FastAPI:
    context = Context(guard, tokens)
    # The stock documentation pages load their scripts from another site.
    app = FastAPI(
        title="moe-guardrail", version=importlib.metadata.version("moe-guardrail"), docs_url=None, redoc_url=None
    )
    app.include_router(agent_routes(context))
    app.include_router(reviewer_routes(context))
    app.include_router(systemone_routes(context))
    app.mount("/inbox", StaticFiles(directory=_INBOX))
    app.add_middleware(Gate, hosts=names.hosts, origins=names.origins, busy=context.busy)

    @app.get("/", include_in_schema=False)
    def inbox() -> FileResponse:
        return FileResponse(_INBOX / "index.html")

    @app.get("/healthz", tags=["operations"])
    def health() -> dict[str, str]:
        """200 while the store can be read, else 503. It needs no token."""
        context.store.requests.count_pending()
        return {"status": "ok"}

    @app.get("/metrics", tags=["operations"], dependencies=[Depends(context.needs(Role.MONITOR, Role.REVIEWER))])
    def metrics() -> Response:
        """In Prometheus's text format."""
        return Response(generate_latest(context.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    @app.exception_handler(GuardrailError)
    def store_failed(_: Request, error: GuardrailError) -> Json:
        context.metrics.store_errors.inc()
        emit(logging.ERROR, "guardrail.store_failed", error=str(error))
        return Json({"detail": "The store cannot be used. The server's log has the cause."}, 503, {"Retry-After": "1"})

    @app.exception_handler(RequestValidationError)
    def invalid(_: Request, error: RequestValidationError) -> Json:
        """The stock answer repeats the input, secrets and all."""
        problem = error.errors()[0]
        detail = f"{'.'.join(map(str, problem['loc'])):.100}: {problem['msg']}."
        return Json({"detail": guard.pipeline.redactor.brief(detail)}, 422)

    return app
