version: 1
program: pass
about: The pass and gopass password stores.
aliases: [gopass]
operations: |
  0     # lists the names of passwords
  0   ls|list [<dir>]  # lists the names of passwords
  0   find|search|version|audit|history [<name>]  # looks up names
  3   <dir>  # shows a password
  3   show|cat|grep|otp [-c|--clip] <name>  # shows a password
  2   insert|add|generate|edit|mv|cp|sync|git|clone [<name>]  # stores or moves a password
  3d  insert|generate|mv|cp -f|--force|--in-place <name>  # overwrites a password
  3   init|recipients <id>  # changes who can read the passwords
  3d  rm|remove|delete [-f|--force] <name>  # deletes a password
  4d  rm|remove|delete -r|--recursive <name>  # deletes a folder of passwords
  1   config|mounts|setup [<name>]  # shows or changes the store's settings
