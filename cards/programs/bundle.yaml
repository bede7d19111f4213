version: 1
program: bundle
about: Installs a Ruby project's gems.
aliases: [bundler]
options: --gemfile=<file> -j|--jobs=<number> --quiet
operations: |
  0   list|show|info|outdated|check|platform|doctor|version|audit [<package>]  # shows the project's gems
  1   install|update|add|remove|lock|cache|package|clean|binstubs|pristine|init|gem|config [<package>]  # changes the project's gems or settings
  2   clean --force  # removes every system gem that the project does not use
  1     # installs the project's gems
