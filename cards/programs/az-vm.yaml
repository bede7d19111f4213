version: 1
program: az vm
about: Manages Azure virtual machines.
aliases: [az vmss]
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug
operations: |
  0   [<name>] list|show|list-*|get-*|wait  # shows machines
  2ap create [--image=<image>] [--size=<name>]  # creates a machine that costs money
  2p  start|resize|update|scale|auto-shutdown  # starts or changes a machine
  2p  disk|nic|extension attach|add|set  # adds to a machine
  3   open-port [--port=<number>]  # opens a port to the internet
  3   run-command invoke|create [--scripts=<text>]  # runs a script on the machine as administrator
  3   user|identity|disk update|assign|detach  # changes access to the machine or detaches a disk
  3d  [<name>] delete|delete-instances  # deletes a machine or a part of one
  4d  reimage|generalize  # erases or retires the machine's system disk
  2ap stop|deallocate|restart|redeploy  # stops or restarts a machine
