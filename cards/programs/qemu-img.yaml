version: 1
program: qemu-img
about: Creates, converts and resizes disk images.
options: -f=<name> -O=<name> -p
operations: |
  0   info|check|compare|map|measure <file>  # shows or checks an image
  2p  create|convert <file>  # writes an image, over any of that name
  2   resize|amend <file>  # changes an image
  3d  resize --shrink <file>  # cuts off the end of an image
  3d  commit|rebase <file>  # rewrites an image or its backing file
  3d  check -r=<name> <file>  # repairs an image, which can discard data
  0   snapshot -l <file>  # lists snapshots
  1   snapshot -c=<name> <file>  # takes a snapshot
  3d  snapshot -a|-d=<name> <file>  # reverts to or deletes a snapshot
