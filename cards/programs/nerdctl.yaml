version: 1
program: nerdctl
about: Builds and runs containers on containerd.
options: -n|--namespace=<name> -a|--address=<file> --snapshotter=<name>
operations: |
  0   ps|images|info|version|logs|inspect|top|port|stats|events|history [-a] [<name>]  # looks at containers and images
  0   container|image|volume|network|namespace ls|inspect [<name>]  # lists or shows objects
  1   run|create|exec|start|cp|commit [--rm] [-d] <image>  # starts or uses a container
  3   run|create --privileged <image>  # starts a container with full power over the host
  1   build|pull|tag|save|load|rmi|login|logout [-t=<image>] [<name>]  # works on local images
  2p  [container] stop|kill|restart|rm [-f] <name>  # stops, restarts or removes containers
  3   push <image>  # publishes an image
  1   volume|network create <name>  # creates a volume or network
  3d  volume rm|prune [<name>]  # deletes volumes and their data
  2da container|image|builder|system prune [-f]  # removes unused containers and images
  3d  system prune -a|--all [-f]  # removes every stopped container and unused image
  4d  system prune --volumes [-a]  # removes all that is unused, with the data in volumes
  3   [container] inspect -f|--format=*.Env* <name>  # shows a container's variables, which hold secrets
