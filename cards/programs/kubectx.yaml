version: 1
program: kubectx
about: Switches the current Kubernetes context or namespace.
aliases: [kubens]
operations: |
  0   [-c|--current]  # shows the contexts
  1   <name>  # switches the context or namespace
  2d  -d <name>  # forgets a context
