version: 1
program: nomad
about: Schedules jobs on a HashiCorp Nomad cluster.
options: -address=<url> -namespace=<env> -region=<name> -token=<id> -var=<pair>
operations: |
  0   [job|node|alloc|deployment|eval|volume|namespace|server|var|service] status|list|inspect|plan|validate|history|logs|members|fs|version [<name>]  # shows the cluster's state
  1   [job] init|fmt [<name>]  # writes a job file
  2p  [job|alloc] run|restart|scale|revert|dispatch|promote|signal <name>  # runs or changes a job
  3   [job|alloc] stop <name>  # stops a job
  3d  [job] stop -purge <name>  # stops a job and erases its record
  2p  deployment|var|namespace promote|fail|pause|resume|put|apply <name>  # changes a deployment or setting
  3   node drain|eligibility <name>  # takes work off a node
  3   var get <name>  # shows stored secrets
  3d  var|volume|namespace purge|delete|deregister <name>  # deletes a variable, volume or namespace
  3   acl bootstrap|token|policy [<name>]  # shows or changes access
  2   system gc  # clears finished jobs
  4d  operator snapshot restore <file>  # replaces the cluster's state
  3   [job] scale <name> 0  # stops every task of a job
  3   [job] scale <name> <name> 0  # stops every task of a group
  1   agent -dev  # starts a local agent
