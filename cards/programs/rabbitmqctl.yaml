version: 1
program: rabbitmqctl
about: Administration of RabbitMQ nodes.
options: -p|--vhost=<name> -n|--node=<name> -q|--quiet
operations: |
  0   status|cluster_status|list_*|ping|version|report|await_startup [<name>]  # shows the broker's state
  3   export_definitions <file>  # writes out the users with their password hashes
  2p  add_vhost|start_app|set_policy|clear_policy|set_parameter|clear_parameter|set_log_level|set_vm_memory_high_watermark|set_disk_free_limit|enable_feature_flag|close_connection|import_definitions [<name>]  # changes the broker's settings
  2ap stop|stop_app|shutdown|close_all_connections  # stops the broker, or drops its clients
  3   add_user|delete_user|change_password|clear_password|set_user_tags|set_permissions|set_topic_permissions|clear_permissions <user>  # changes who has access
  3d  join_cluster|forget_cluster_node|force_boot|eval [<name>]  # changes the cluster in a way that can lose messages
  3d  purge_queue|delete_queue <name>  # deletes a queue's messages
  4d  delete_vhost <name>  # deletes a virtual host with all its queues
  4d  reset|force_reset  # erases the node's queues, messages and users
  3d  set_policy <name> <name> *ttl*|*max-length*|*expires*  # sets a rule that drops messages
