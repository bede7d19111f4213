version: 1
program: ctr
about: Controls containerd directly.
options: -n|--namespace=<name> -a|--address=<file>
operations: |
  0   images|image|i|containers|container|c|tasks|task|t|namespaces|ns|snapshots|content|plugins ls|list|info|check|ps [<name>]  # lists objects
  0   version|events  # shows the daemon's state
  1   images|image|i pull|import|export|tag <image>  # fetches or archives an image
  3   images|image|i push <image>  # publishes an image
  1   run [--rm] <image>  # starts a container
  3   run --privileged <image>  # starts a container with full power over the host
  2p  images|image|i|containers|container|c|tasks|task|t rm|delete|del|kill|pause|prune [<name>]  # stops or removes a container or image
  3d  snapshots|content|namespaces|ns rm|remove|delete <name>  # deletes data that containers rely on
