version: 1
program: crane
about: Reads and changes images in a remote registry.
aliases: [gcrane]
options: --platform=<name> --insecure -v|--verbose
operations: |
  0   ls|catalog|digest|manifest|config|blob|validate|version [<image>]  # reads from a registry
  1   pull|export <image> [<file>]  # downloads an image
  1   auth login|logout <host>  # signs in or out
  3   auth get|token [<host>]  # shows a registry credential
  3   push|copy|cp|tag|append|mutate|rebase|flatten|index <image>  # publishes or retags an image
  3d  delete <image>  # deletes an image from its registry
