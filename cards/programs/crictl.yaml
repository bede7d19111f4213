version: 1
program: crictl
about: Inspects and controls the containers of a Kubernetes node.
options: -r|--runtime-endpoint=<url> -o|--output=<name>
operations: |
  0   ps|pods|images|img|inspect|inspecti|inspectp|logs|stats|statsp|info|version|imagefsinfo [-a] [<name>]  # looks at the node's containers
  1   pull|attach|port-forward <name>  # fetches an image or joins a container
  2p  run|runp|create|start|update|stop|stopp|rm|rmp [-f] <id>  # starts, stops or removes a container
  2   rmi [--prune] [<image>]  # removes images from the node
  3d  rm|rmp -a|--all [-f]  # removes every container or pod on the node
