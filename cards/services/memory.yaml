version: 1
service: memory
about: Keeps the agent's own knowledge graph of entities and observations.
checked: "@modelcontextprotocol/server-memory 2026.8.31"
operations: |
  0   read_graph|search_nodes|open_nodes query=<text>  # reads the graph
  1   create_entities|create_relations|add_observations  # adds to the graph
  2d  delete_entities|delete_relations|delete_observations  # removes entries from the graph
  0   list_*|get_*|search_*  # lists or shows records
