version: 1
program: corepack
about: Provides the package manager that a Node project names.
checked: "0.34.6"
operations: |
  1   enable|disable|prepare|install|use|up|pack [--activate] [-g|--global] [<package>]  # sets up a package manager
  1   cache clean|clear  # empties the download cache
  3   npm|pnpm|yarn publish  # publishes the package
  1   npm|pnpm|yarn install|test|build|lint  # installs, builds or tests the project
