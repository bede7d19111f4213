version: 1
suite: apparmor
about: Shows, enforces and disables AppArmor profiles.
operations: |
  0   aa-status|apparmor_status|aa-enabled|aa-unconfined  # shows profiles
  2p  aa-enforce|aa-audit <file>  # enforces a profile
  3   aa-complain|aa-disable <file>  # stops confining a program
  3   aa-teardown|aa-remove-unknown  # unloads profiles across the machine
  2p  apparmor_parser [-r|--replace] [-a] <file>  # loads a profile
  3   apparmor_parser -R|--remove <file>  # stops confining a program
