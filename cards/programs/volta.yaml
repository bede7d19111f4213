version: 1
program: volta
about: Installs and pins Node tools.
operations: |
  0   list|which [<name>]  # shows the tools
  1   install|uninstall|pin|fetch|setup [<package>]  # changes the user's Node tools
