version: 1
program: security
about: Manages macOS keychains, passwords, certificates and trust.
operations: |
  0   list-keychains|default-keychain|login-keychain|show-keychain-info|find-identity|find-certificate|find-key|verify-cert|dump-trust-settings|cms|error [-v] [-p=<name>] [<name>]  # shows keychains and certificates
  0   find-generic-password|find-internet-password [-s=<name>] [-a=<user>]  # shows an item without its password
  3   find-generic-password|find-internet-password -w|-g [-s=<name>] [-a=<user>]  # shows a stored password
  3   dump-keychain [<file>]  # lists every item in the keychain
  4   dump-keychain -d [<file>]  # shows every stored password
  3   export [-k=<file>] [-t=<name>] [-o=<file>]  # copies keys out of the keychain
  2   add-generic-password|add-internet-password|add-certificates|import [-s=<name>] [-a=<user>] [-w=<text>] [<file>]  # stores an item in the keychain
  1   create-keychain|lock-keychain [<file>]  # creates or locks a keychain
  2   unlock-keychain|set-keychain-settings|set-key-partition-list [-p=<text>] [<file>]  # opens a keychain to programs
  2   list-keychains|default-keychain -s <file>  # changes which keychains are used
  3d  delete-generic-password|delete-internet-password|delete-certificate|delete-identity [-s=<name>] [<name>]  # deletes a password or certificate
  4d  delete-keychain <file>  # deletes a keychain and every secret in it
  3   add-trusted-cert|remove-trusted-cert|trust-settings-import [-d] [-r=<name>] [-k=<file>] <file>  # changes which certificates the machine trusts
  3   set-keychain-password [<file>]  # changes a keychain's password
  0   authorizationdb read <name>  # shows an authorisation rule
  3   authorizationdb write|remove <name>  # changes who may do a privileged action
