version: 1
service: neo4j
about: Inspects Neo4j graphs and manages Aura instances.
operations: |
  0   read_graph|find_memories_by_name  # reads the graph
  2   create_entities|create_relations|add_observations  # adds to the graph
  2a  create_instance|resume_instance|update_instance_memory name=<name>  # starts or resizes a paid instance
  3   pause_instance instance_id=<id>  # takes the database offline
  4d  delete_instance instance_id=<id>  # deletes the instance and its data
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
