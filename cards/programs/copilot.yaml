version: 1
program: copilot
about: Deploys containers to AWS with Copilot, or starts GitHub's coding agent.
options: -a|--app=<name> -e|--env=<env> -n|--name=<name> --yes
operations: |
  0   app|env|svc|job|pipeline ls|show|status|logs|package  # shows what is deployed
  1   [svc|job|env|pipeline|storage] init  # writes a manifest
  2   app init|upgrade [<name>]  # creates or upgrades an application
  2p  [svc|job|env|pipeline] deploy  # deploys
  2p  svc|job|task run|exec|pause|resume  # runs, enters or pauses a workload
  2p  secret init  # stores a secret
  3d  svc|job|pipeline|task delete  # deletes a workload
  4d  app|env delete  # deletes an application or environment with its resources
  2   -p|--prompt=<text>  # has a coding agent work on a task
  3   --allow-all-tools|--allow-all|--yolo [-p=<text>]  # lets a coding agent act with no approval
