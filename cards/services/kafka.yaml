version: 1
service: kafka
about: Manages Kafka topics, messages and connectors, as on Confluent Cloud.
aliases: [confluent]
checked: "@confluentinc/mcp-confluent 1.5.0"
operations: |
  0   list_*|get_*|search_*|read_*|describe_*|consume-messages  # reads topics, messages or settings
  2p  produce-message topicName=<name>  # writes a message to the topic
  2p  create-topics|create-topic|alter-topic-config|create-connector topicName=<name>  # creates or reconfigures a topic or a connector
  1   create-topic-tags|add-tags-to-topic|remove-tag-from-entity tagName=<name>  # changes tags
  3d  reset_offsets|reset_consumer_group_offsets group=<name>  # makes consumers skip or repeat messages
  4d  delete-topics|delete-topic topicNames=<name>  # deletes the topics and all their messages
  0   query-metrics|check-flink-statement-health|detect-flink-statement-issues|config-help  # reads metrics or checks health
  2p  pause-connector|resume-connector|restart-connector|update-connector-config|create-schema|create-tableflow-topic|update-tableflow-topic name=<name>  # changes a connector, a schema or a table
  3d  delete_*  # deletes what it names
