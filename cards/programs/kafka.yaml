version: 1
suite: kafka
about: Command line tools of Apache Kafka, for topics, consumer groups, configuration and ACLs.
options: --bootstrap-server=<host> --topic=<name> --group=<name> --command-config=<file> --entity-type=<name> --entity-name=<name>
dry_run: --dry-run
operations: |
  0   kafka-topics|kafka-topics.sh --list|--describe  # shows topics
  2p  kafka-topics|kafka-topics.sh --create|--alter [--partitions=<number>] [--replication-factor=<number>]  # creates or changes a topic
  4d  kafka-topics|kafka-topics.sh --delete [--if-exists]  # deletes a topic with all its messages
  0   kafka-consumer-groups|kafka-consumer-groups.sh --list|--describe|--reset-offsets  # shows consumer groups or planned offsets
  3d  kafka-consumer-groups|kafka-consumer-groups.sh --reset-offsets --execute [--to-earliest] [--to-latest]  # makes consumers skip or repeat messages
  3d  kafka-consumer-groups|kafka-consumer-groups.sh --delete|--delete-offsets  # deletes a group's offsets
  0   kafka-configs|kafka-configs.sh --describe [--all]  # shows settings
  2p  kafka-configs|kafka-configs.sh --alter [--add-config=<pair>] [--delete-config=<name>]  # changes settings
  3d  kafka-configs|kafka-configs.sh --alter --add-config=retention*  # changes how long messages are kept, which deletes older ones
  0   kafka-acls|kafka-acls.sh --list  # shows who has access
  3   kafka-acls|kafka-acls.sh --add|--remove [--allow-principal=<user>]  # changes who has access
  4d  kafka-delete-records|kafka-delete-records.sh [--offset-json-file=<file>]  # deletes messages up to an offset
  0   kafka-console-consumer|kafka-console-consumer.sh|kafka-avro-console-consumer [--from-beginning] [--max-messages=<number>]  # reads messages
  2p  kafka-console-producer|kafka-console-producer.sh|kafka-avro-console-producer|kafka-producer-perf-test|kafka-producer-perf-test.sh  # publishes messages
  0   kafka-get-offsets*|kafka-log-dirs*|kafka-broker-api-versions*|kafka-dump-log*  # shows offsets or logs
  0   kafka-reassign-partitions|kafka-reassign-partitions.sh --generate|--verify|--list  # plans or checks a move of partitions
  2ap kafka-reassign-partitions|kafka-reassign-partitions.sh --execute|--cancel  # moves partitions between brokers
  2p  kafka-leader-election*|kafka-server-stop*  # changes leaders, or stops the broker
  1   kafka-server-start|kafka-server-start.sh <file>  # starts a broker
  0   kafka-storage|kafka-storage.sh info|random-uuid  # shows the storage or a new identifier
  2p  kafka-storage|kafka-storage.sh format  # prepares a broker's storage
  3d  kafka-streams-application-reset*  # resets an application's offsets, and deletes its internal topics
