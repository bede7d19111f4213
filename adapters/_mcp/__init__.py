"""The MCP proxy behind `guardrail mcp`."""
