version: 1
program: az servicebus
about: Manages Service Bus queues and topics.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug --namespace-name=<env>
operations: |
  0   <name> [<name>] [<name>] list|show|exists  # shows queues and topics
  2p  <name> [<name>] [<name>] create|update  # creates or changes a queue or topic
  3   <name> authorization-rule keys list|renew  # shows or replaces keys
  3   <name> authorization-rule create|update  # grants access
  3d  <name> [<name>] [<name>] delete  # deletes a queue, topic or rule with its messages
  4d  namespace delete  # deletes every queue and topic in the namespace
