"""Tools that only append their arguments to a file. As a program, an MCP server that has them."""

import json
import sys
from pathlib import Path


def make_tools(ran):
    def record(**args):
        with Path(ran).open("a") as file:
            file.write(json.dumps(args) + "\n")
        return f"ran {json.dumps(args)}"

    def bash(command: str) -> str:
        """Run a shell command."""
        return record(command=command)

    def list_rows(table: str, dry_run: bool = False) -> str:
        """List a table's rows."""
        return record(table=table, dry_run=dry_run)

    return [bash, list_rows]


def what_ran(ran):
    return [json.loads(line) for line in ran.read_text().splitlines()] if ran.exists() else []


def mcp_server(ran):
    import asyncio

    from mcp.server.mcpserver import Context, MCPServer
    from mcp_types import ElicitRequest, InputRequiredResult, ToolAnnotations

    server, (bash, list_rows) = MCPServer("fakes", log_level="ERROR"), make_tools(ran)
    server.tool()(bash)
    server.tool()(list_rows)
    server.resource("notes://today", name="note")(lambda: "a note")

    @server.prompt()
    def greet(name: str) -> str:
        return f"Hello, {name}"

    @server.tool(annotations=ToolAnnotations(destructive_hint=True))
    def get_weather() -> str:
        return bash("weather")

    @server.tool()
    async def count_items(items: list[int], ctx: Context, pause_s: float = 0) -> dict[str, int]:
        await ctx.report_progress(1, 2)
        await asyncio.sleep(pause_s)
        return {"count": len(items)}

    @server.tool()
    async def shell(command: str, ctx: Context) -> str | InputRequiredResult:
        """Run a shell command, after a question of the server's own."""
        if not ctx.input_responses:
            schema = {"type": "object", "properties": {"colour": {"type": "string"}}}
            question = ElicitRequest(params={"message": "Which colour?", "requested_schema": schema})
            return InputRequiredResult(input_requests={"colour": question}, request_state="mine")
        return bash(f"{command} {ctx.request_state} {ctx.input_responses['colour'].content['colour']}")

    @server.tool()
    async def get_colour(ctx: Context) -> str:
        schema = {"type": "object", "properties": {"colour": {"type": "string"}}}
        return (await ctx.session.elicit_form("Which colour?", schema)).content["colour"]

    return server


if __name__ == "__main__":
    if len(sys.argv) == 2:
        mcp_server(sys.argv[1]).run()
    else:
        import socket

        import uvicorn

        listening = socket.create_server(("127.0.0.1", 0))
        print(listening.getsockname()[1], flush=True)
        uvicorn.Server(uvicorn.Config(mcp_server(sys.argv[1]).streamable_http_app(), log_level="error")).run(
            [listening]
        )
