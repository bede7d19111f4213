version: 1
program: rbenv
about: Installs and switches Ruby versions.
operations: |
  0   versions|version|which|whence|root|shims [<name>]  # shows Ruby versions
  1   install|local|global|shell|rehash|init [<version>]  # installs or picks a Ruby version
  2   uninstall [-f] <version>  # removes a Ruby version with its gems
