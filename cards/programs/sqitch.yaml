version: 1
program: sqitch
about: Sqitch database change management.
options: -t|--target=<env> -C|--chdir=<dir> -y
checked: "1.3.1"
operations: |
  0   status|log|plan|show|verify|check  # shows the state of the changes
  1   init|add|rework|tag|bundle|config|engine|target [<name>]  # writes project files
  1p  deploy|upgrade [<env>]  # applies the pending changes
  4d  revert|rebase [<env>]  # undoes every change, which drops every table
  3d  revert|rebase --to|--to-change|--onto=<name>  # undoes changes, dropping what they added
  3d  checkout <branch>  # undoes the changes that another branch lacks
