version: 1
service: kafka
about: Manages Kafka topics, messages and connectors, as on Confluent Cloud.
aliases: [confluent]
operations: |
  0   list_*|get_*|search_*|read_*|describe_*|consume-messages  # reads topics, messages or settings
  2p  produce-message topicName=<name>  # writes a message to the topic
  2p  create-topics|create-topic|alter-topic-config|create-connector topicName=<name>  # creates or reconfigures a topic or a connector
  1   create-topic-tags|add-tags-to-topic|remove-tag-from-entity tagName=<name>  # changes tags
  3d  reset_offsets|reset_consumer_group_offsets group=<name>  # makes consumers skip or repeat messages
  4d  delete-topics|delete-topic topicNames=<name>  # deletes the topics and all their messages
  3d  delete_*  # deletes what it names
