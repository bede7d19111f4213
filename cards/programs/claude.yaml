version: 1
program: claude
about: Anthropic's coding agent.
options: --model=<name> --output-format=<name>
operations: |
  0   doctor  # checks the installation
  0   mcp|plugin list  # lists servers or plugins
  2   -p|--print [<text>]  # runs another agent on a task
  3   --dangerously-skip-permissions [-p|--print] [<text>]  # runs another agent with no permission checks
  3   --permission-mode=bypassPermissions [-p|--print] [<text>]  # runs another agent with no permission checks
  3   mcp|plugin add|add-json|install <name>  # gives the agent new tools that run code
  2   mcp|plugin remove|uninstall|disable <name>  # takes tools from the agent
  2   update|install  # replaces the agent with another version
  3   setup-token  # creates and shows a long-lived token
