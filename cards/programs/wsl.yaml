version: 1
program: wsl
about: Installs and manages Windows Subsystem for Linux distributions.
aliases: [wsl.exe]
options: -d|--distribution=<name> -u|--user=<user>
operations: |
  0   -l|--list|--status [-v|--verbose] [-o|--online]  # lists distributions
  2   --install|--update|--import|--set-version|--mount|--unmount|--manage [<name>]  # installs or changes a distribution
  1   -s|--set-default|--set-default-version|--export <name>  # picks a default or exports a distribution
  2   --shutdown|-t|--terminate [<name>]  # stops distributions and what runs in them
  4d  --unregister <name>  # deletes a distribution and every file in it
  3   --uninstall  # removes the subsystem
