version: 1
program: packer
about: Builds machine images.
options: -var=<pair> -var-file=<file> -only=<name>
operations: |
  0   validate|inspect|version|console [<file>]  # checks a template
  1   init|fmt|fix|hcl2_upgrade|plugins [<file>]  # sets up or formats a template
  2   build <file>  # starts machines and builds an image
  3d  build -force <file>  # builds an image and deletes the one before
