version: 1
program: launchctl
about: Loads, starts and stops launchd agents and daemons on macOS.
operations: |
  0   list|print|print-disabled|blame|getenv|dumpstate|managername|version|procinfo|error|limit [<name>]  # shows services
  2   load|bootstrap|enable|submit [-w] <file>  # registers a service that starts by itself
  2p  start|kickstart|stop|kill [-k] <name>  # starts, restarts or stops a service
  2   unload|bootout|disable|remove [-w] <name>  # stops and unregisters a service
  3   load|unload [-w] */LaunchDaemons/*  # changes which system daemons run
  3   bootstrap|bootout|enable|disable system|system/* [<file>]  # changes which system daemons run
  1   setenv|unsetenv <name>  # changes the session's environment
  2   limit maxfiles|maxproc <number>  # changes a resource limit
  3   config system|user <text>  # changes launchd's lasting configuration
  3   reboot [system|userspace|halt|logout]  # reboots the machine or ends the session
