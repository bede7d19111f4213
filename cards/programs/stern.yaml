version: 1
program: stern
about: Follows the logs of many Kubernetes pods.
options: -n|--namespace=<env> --context=<env> -l|--selector=<pair> -c|--container=<name> -s|--since=<name> --tail=<number> -A
operations: |
  0   <name>  # shows pods' logs
