version: 1
program: keepassxc-cli
about: Reads and changes KeePass password databases.
operations: |
  0   ls|search|db-info|generate|diceware|estimate [<file>]  # lists names, or makes a password
  3   show|clip|attachment-export <file> <name>  # shows a stored secret
  4   export <file>  # shows every password
  2   add|mkdir|mv|db-create|import <file>  # stores or moves an entry
  3d  edit|rm|rmdir|merge|db-edit <file>  # changes or deletes stored secrets
