"""Listen, and serve until told to stop."""

import logging
import socket

import uvicorn
from fastapi import FastAPI

from .._types import GuardrailError


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        raise GuardrailError(f"{host}:{port}: cannot listen there: {error.strerror}.") from None


def run(app: FastAPI, listening: socket.socket) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # No access log: it would hold what reviewers search for.
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, lifespan="off", ws="none", timeout_graceful_shutdown=3
    )
    uvicorn.Server(config).run([listening])
