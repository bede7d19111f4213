version: 1
suite: salt-master
about: Manages a Salt master's jobs and cloud machines.
options: --out=<name> -l|--log-level=<name> -y
operations: |
  0   salt-run jobs.active|jobs.list_jobs|jobs.list_job|jobs.lookup_jid|jobs.print_job|manage.status|manage.up|manage.versions|fileserver.file_list [<id>]  # shows jobs and minions
  2ap salt-run state.orchestrate|state.orch|fileserver.update|git_pillar.update [<name>]  # changes the minions or what they are served
  3   salt-run pillar.show_pillar|cache.pillar [<name>]  # shows the minions' secrets
  3   salt-run salt.cmd <name>  # runs a function on the master
  3d  salt-run manage.down removekeys=True  # deletes the keys of the minions that do not answer
  0   salt-cloud -Q|--query  # lists cloud machines
  3d  salt-cloud -d|--destroy [<name>]  # deletes cloud machines
