version: 1
service: sequential thinking
about: Records the agent's own steps of reasoning.
aliases: [sequentialthinking]
checked: "@modelcontextprotocol/server-sequential-thinking 2026.8.31"
operations: |
  0   sequentialthinking|sequential_thinking thought=<text> thoughtNumber=<number>  # notes a thought
  0   list_*|get_*|search_*  # lists or shows records
