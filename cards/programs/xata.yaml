version: 1
program: xata
about: Command line of the Xata database platform.
options: -b|--branch=<branch> --db=<url>
operations: |
  0   status|version  # shows the settings
  0   <group> list|view|describe|dump  # shows databases or branches
  1   init|codegen|pull|auth|checkout [<name>]  # writes project files
  2p  push|import|random-data [<name>]  # changes the schema or adds data
  2   branch|dbs|project create [<name>]  # creates a branch or database
  3   branch url  # shows a connection string
  3d  branch delete [<branch>]  # deletes a branch
  4d  dbs|project|workspace delete [<name>]  # deletes it with all its data
