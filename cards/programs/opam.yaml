version: 1
program: opam
about: Installs OCaml packages and compilers.
options: -y|--yes --switch=<name>
dry_run: --dry-run
operations: |
  0   list|show|search|env|var|lint [<package>]  # shows packages
  1   init|update|upgrade|install|remove|reinstall|pin|clean|switch [--deps-only] [<package>]  # changes the user's packages
  2d  switch remove <name>  # deletes a compiler with its packages
  3   publish  # publishes the package
