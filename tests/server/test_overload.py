import asyncio

import httpx
import pytest
from fastapi import HTTPException

from guardrail.server import _context
from guardrail.server._app import create_app, host_names
from guardrail.server._roles import Caller, Role
from guardrail.server._tokens import Tokens


async def test_overload_refuses_calls_unread_and_leaves_reviewers_their_way_in(make_guard, monkeypatch):
    guard = make_guard()
    tokens = Tokens(guard.store.tokens)
    agent, reviewer = (
        {"Authorization": f"Bearer {tokens.lend(Caller('a', role))}"} for role in (Role.AGENT, Role.REVIEWER)
    )
    transport = httpx.ASGITransport(create_app(guard, tokens, host_names([])))
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        assert (await client.post("/v1/check", json={"tool": "ls", "args": {}}, headers=agent)).status_code == 200
        monkeypatch.setattr(_context, "_MOST_QUEUED", 0)
        refused = await client.post("/v1/authorize", content=b"not even JSON", headers=agent)
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert (await client.get("/v1/approvals", headers=reviewer)).status_code == 200
    with pytest.raises(HTTPException, match="503"):
        await _context.Context(guard, tokens).work(asyncio.sleep)
