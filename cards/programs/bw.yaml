version: 1
program: bw
about: Command line of the Bitwarden password manager.
options: --session=<name> --raw --pretty
operations: |
  0   status|generate|encode  # shows the state, or makes a password
  0   list folders|collections|organizations|org-collections|org-members  # lists names
  0   get template|folder|collection|username|uri|fingerprint <name>  # shows details that are not secret
  1   login|logout|lock|sync|config  # changes the local session
  3   unlock  # opens the vault, and shows its session key
  3   get item|password|totp|notes|attachment <name>  # shows a stored secret
  3   list items [--search=<text>]  # shows items with their passwords
  4   export [--format=<name>] [--output=<file>]  # writes out every password
  2   create|import|restore <name>  # stores items
  3   edit|move|share|confirm|serve|send [<name>]  # changes or shares stored secrets
  3d  delete [-p|--permanent] <name>  # deletes an item
