version: 1
program: buildah
about: Builds container images step by step.
options: --root=<dir> --storage-driver=<name>
checked: "1.28.2"
operations: |
  0   images|containers|inspect|info|version [<name>]  # looks at images and working containers
  1   build|bud|from|run|copy|add|config|commit|tag|pull|mount|umount|rename|login|logout [-t=<image>] [<name>]  # builds or fetches an image
  1   rm|rmi|prune [-a|--all] [-f] [<name>]  # removes working containers or local images
  1   manifest create|add|inspect|annotate|rm <name>  # edits a local manifest list
  3   [manifest] push <image>  # publishes an image
  1   manifest remove|exists <name>  # edits or checks a local manifest list
