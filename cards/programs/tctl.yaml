version: 1
program: tctl
about: Administers Teleport, or an older Temporal server.
options: --namespace|--ns=<env> --address=<host>
operations: |
  0   status|version|get [<name>]  # shows resources
  3   get --with-secrets <name>  # shows resources with their secrets
  0   <group> ls|list|describe|show [<name>]  # lists or shows resources
  3   users|tokens|auth|requests add|update|reset|sign|rotate|approve [<name>]  # grants access or issues credentials
  3   create|lock [<file>]  # changes who has access
  3d  [users|tokens] rm <name>  # deletes a resource
  2p  workflow|wf start|run|signal|cancel  # starts or steers a workflow
  3d  workflow|wf terminate|reset|reset-batch  # ends or rewinds workflows
