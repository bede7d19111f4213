version: 1
program: nvm
about: Installs and switches Node versions.
aliases: [fnm]
operations: |
  0   ls|list|ls-remote|list-remote|current|which|version|env [<version>]  # shows Node versions
  1   install|use|alias|unalias|default|deactivate|uninstall [--lts] [<version>]  # changes the user's Node versions
