version: 1
program: codex
about: OpenAI's coding agent.
options: -m|--model=<name> -C|--cd=<dir> -c|--config=<pair>
operations: |
  0   login status  # shows who is signed in
  0   mcp list  # lists servers
  2   exec|e|review|resume [--full-auto] [<text>]  # runs another agent on a task
  3   --dangerously-bypass-approvals-and-sandbox|--yolo [<text>]  # runs another agent with no sandbox or approvals
  3   -s|--sandbox=danger-full-access [<text>]  # runs another agent with no sandbox
  1   apply <id>  # applies an agent's changes
  3   mcp add <name>  # gives the agent new tools that run code
  2   mcp remove <name>  # takes tools from the agent
  2   login|logout  # signs in or out
