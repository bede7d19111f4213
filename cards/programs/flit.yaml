version: 1
program: flit
about: Builds and publishes Python packages.
operations: |
  1   init|build|install [-s|--symlink]  # builds or installs the package
  3   publish [--repository=<name>]  # publishes the package
