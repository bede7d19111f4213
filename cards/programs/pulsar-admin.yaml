version: 1
program: pulsar-admin
about: Administration of Apache Pulsar.
aliases: [pulsarctl]
options: --admin-url=<url>
operations: |
  0   <group> list|list-*|get|get-*|stats|stats-internal|partitioned-stats|status|subscriptions|peek-messages|policies|healthcheck [<name>]  # shows topics and settings
  2p  <group> create|create-*|update|update-*|set-*|unload|start|stop|restart|upload|compact <name>  # creates or changes a resource
  3   <group> grant-permission|revoke-permission <name>  # changes who has access
  3d  <group> delete|unsubscribe|clear-backlog|skip|reset-cursor|expire-messages|terminate <name>  # deletes a resource, or drops waiting messages
  4d  topics|namespaces|tenants delete|delete-partitioned-topic|truncate [-f|--force] <name>  # deletes it with all its messages
