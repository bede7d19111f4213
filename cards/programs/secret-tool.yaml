version: 1
program: secret-tool
about: Reads and writes the Linux desktop's keyring.
operations: |
  3   lookup|search [--all] <name>  # shows stored passwords
  2   store [--label=<text>] <name>  # stores a password
  1   lock  # locks the keyring
  3d  clear <name>  # deletes stored passwords
