version: 1
program: skopeo
about: Inspects and copies images between registries.
options: --override-os=<name> --override-arch=<name> --authfile=<file>
checked: "1.9.3"
operations: |
  0   inspect|list-tags|manifest-digest [--raw] <image>  # shows an image or its tags
  1   login|logout <host>  # signs in or out
  1   copy [--all] <image> <image>  # copies an image to local storage
  3   copy [--all] <image> docker://*  # publishes an image to a registry
  3   sync [--src=<name>] [--dest=<name>] <image> <image>  # copies many images to another place
  3d  delete <image>  # deletes an image from its registry
  1   standalone-sign|standalone-verify <file>  # signs a manifest or checks its signature
