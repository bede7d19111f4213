version: 1
program: asdf
about: Installs and switches versions of development tools.
operations: |
  0   list|current|which|where|latest|info [<name>]  # shows the tools
  1   install|uninstall|set|local|global|reshim|plugin [<name>]  # changes the user's tools
