version: 1
program: code
about: Opens files and manages extensions in Visual Studio Code.
aliases: [code-insiders, codium]
operations: |
  0   --list-extensions|--status [--show-versions]  # lists extensions
  0   [-r|--reuse-window] [-n|--new-window] [-g|--goto] [-d|--diff] <file>  # opens files in the editor
  2   --install-extension|--uninstall-extension=<name> [--force]  # changes the editor's extensions
  3   tunnel|serve-web [--accept-server-license-terms]  # opens this machine to remote control through the editor
  0   tunnel status  # shows the tunnel
