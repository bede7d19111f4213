version: 1
program: aws-vault
about: Keeps AWS credentials in the system's keychain.
operations: |
  0   list|ls  # lists the profiles
  1   add|clear [<env>]  # stores credentials or clears sessions
  2p  exec <env>  # runs a command with a profile's credentials
  3   export|login <env>  # shows credentials or a login link
  3   exec <env> env|printenv  # shows credentials
  3d  remove|rm|rotate <env>  # deletes or replaces the stored keys
