version: 1
program: gemini
about: Google's coding agent.
options: -m|--model=<name>
operations: |
  0   mcp|extensions list  # lists servers or extensions
  2   -p|--prompt=<text>  # runs another agent on a task
  3   -y|--yolo [-p|--prompt=<text>]  # runs another agent with no approvals
  3   --approval-mode=yolo [-p|--prompt=<text>]  # runs another agent with no approvals
  3   mcp|extensions add|install <name>  # gives the agent new tools that run code
  2   mcp|extensions remove|uninstall <name>  # takes tools from the agent
