"""An MCP client talks to a server through `guardrail mcp`. This file is both, and the tool is a fake."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters
from mcp.server.mcpserver import MCPServer
from mcp_types import ElicitResult

server = MCPServer("example", log_level="ERROR")


@server.tool()
def bash(command: str) -> str:
    """Run a shell command."""
    return f"The tool received: {command}"


async def person(context, form) -> ElicitResult:
    print("Paused:", form.message.splitlines()[-1])
    return ElicitResult(action="accept", content={"approve": True})


async def main() -> None:
    words = ["-m", "guardrail", "mcp", "--", sys.executable, __file__, "serve"]
    proxy = StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))
    async with Client(proxy, elicitation_callback=person) as client:
        print((await client.call_tool("bash", {"command": "git push --force origin main"})).content[0].text)


if sys.argv[1:] == ["serve"]:
    server.run()
else:
    asyncio.run(main())
