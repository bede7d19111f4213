version: 1
suite: macos-accounts
about: Manages macOS users and groups with dscl, sysadminctl and dseditgroup.
operations: |
  0   dscl -read|-readall|-list|-search <name>  # shows accounts
  0   dscl . read|readall|list|search <name>  # shows accounts
  3   dscl -create|-append|-merge|-change|-passwd <name>  # changes an account, its password or its groups
  3   dscl . create|append|merge|change|passwd <name>  # changes an account, its password or its groups
  3d  dscl -delete <name>  # deletes an account or one of its attributes
  3d  dscl . delete <name>  # deletes an account or one of its attributes
  3   sysadminctl -addUser|-resetPasswordFor|-secureTokenOn|-secureTokenOff=<user> [-admin]  # creates an account or changes its access
  4d  sysadminctl -deleteUser=<user>  # deletes an account and its home directory
  0   sysadminctl -secureTokenStatus=<user>  # shows whether a user can unlock the disk
  0   dseditgroup -o=read|checkmember <name>  # shows a group
  3   dseditgroup -o=edit|create|delete [-a=<user>] [-d=<user>] [-t=<name>] <name>  # changes a group or who is in it
