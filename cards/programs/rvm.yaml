version: 1
program: rvm
about: Installs and switches Ruby versions and gemsets.
operations: |
  0   list|info|current  # shows Ruby versions
  1   install|use|reinstall|cleanup [<version>]  # installs or picks a Ruby version
  1   gemset create|use|list [<name>]  # picks a set of gems
  2   gemset delete|empty <name>  # removes a set of gems
  2   remove|uninstall|get <version>  # removes a Ruby version or updates RVM
  3d  implode  # removes RVM with every Ruby and gem
