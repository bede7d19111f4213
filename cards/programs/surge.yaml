version: 1
program: surge
about: Publishes static sites on Surge.
operations: |
  0   list|whoami  # lists the sites
  3   <dir> [<host>]  # publishes a folder for everyone to read
  3d  teardown <host>  # takes a site down
