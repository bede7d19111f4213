version: 1
program: wevtutil
about: Queries, exports and clears Windows event logs.
aliases: [wevtutil.exe]
operations: |
  0   el|enum-logs|gl|get-log|gli|get-loginfo|qe|query-events|ep|enum-publishers|gp|get-publisher [<name>] [/c=<number>] [/f=<name>]  # shows event logs
  1   epl|export-log|al|archive-log <name> <file>  # copies a log to a file
  4d  cl|clear-log <name>  # erases an event log
  3   sl|set-log|im|install-manifest|um|uninstall-manifest <name>  # changes what is logged
